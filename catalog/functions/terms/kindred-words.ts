import { stemmer } from 'stemmer';
import { splitWords } from './words.js';

// Only words that any code base uses interchangeably belong here, never those of a subject or of a benchmark's cases.
const SYNONYMS = [
  'get fetch retrieve obtain load read',
  'create make build generate new',
  'compute calculate derive determine',
  'remove delete drop strip omit',
  'find search locate lookup',
  'check validate verify ensure',
  'add append insert',
  'wait sleep delay pause',
  'equal same identical',
  'unique distinct dedupe deduplicate',
  'copy clone',
  'merge combine join',
  'contain include has',
  'show display print',
  'string text',
  'array list',
  'folder directory',
];
const OPPOSITES =
  'min/max first/last next/prev next/previous start/end start/stop begin/end open/close get/set read/write load/save add/remove ' +
  'add/subtract push/pop show/hide enable/disable encode/decode encrypt/decrypt import/export parse/format parse/stringify ' +
  'left/right top/bottom up/down width/height horizontal/vertical x/y before/after upper/lower increment/decrement ' +
  'increase/decrease input/output request/response row/column key/value keys/values some/every any/all and/or floor/ceil';

let groups: Map<string, string[]> | undefined;
let opposites: Set<string> | undefined;

/** The stems that mean the same as `stem`, itself included. */
export function synonymsOf(stem: string): string[] {
  groups ??= new Map(
    SYNONYMS.map((line) => line.split(' ').map(stemmer)).flatMap((group) =>
      group.map((each) => [each, group] as const),
    ),
  );
  return groups.get(stem) ?? [stem];
}

/** `dist` for distance, or `msg` for message: its start, or its first letter and some later consonants. */
function abbreviates(short: string, long: string): boolean {
  if (short.length < 3 || short[0] !== long[0]) return false;
  if (long.startsWith(short)) return true;
  let at = 0;
  return (
    short.length <= 4 &&
    !/.[aeiou]/.test(short) &&
    [...short].every((letter) => (at = long.indexOf(letter, at) + 1) > 0)
  );
}

/** How surely two stems mean the same, from 0 to 1. */
function kinship(one: string, other: string): number {
  if (one === other) return 1;
  const isShortened = one.length < other.length ? abbreviates(one, other) : abbreviates(other, one);
  return isShortened || synonymsOf(one).includes(other) ? 0.7 : 0;
}

export const bestKinship = (stem: string, others: string[]): number =>
  others.reduce((best, other) => Math.max(best, kinship(stem, other)), 0);

/** `encode` and `decode`, `lock` and `unlock`, `hexToRgb` and `rgbToHex`, `toJson` and `fromJson`. */
export function areOpposites(name: string, otherName: string): boolean {
  opposites ??= new Set(OPPOSITES.split(' '));
  const [one, other] = [splitWords(name), splitWords(otherName)];
  const ownWords = (words: string[], others: string[]): string[] => words.filter((word) => !others.includes(word));
  const opposes = (a: string, b: string): boolean => !!opposites?.has(`${a}/${b}`) || b === `un${a}` || b === `de${a}`;
  if (ownWords(one, other).some((a) => ownWords(other, one).some((b) => opposes(a, b) || opposes(b, a)))) return true;
  const [ends, otherEnds] = [endsOf(one), endsOf(other)];
  const meet = (a: string[], b: string[]): boolean => a.some((word) => bestKinship(word, b) > 0);
  if (!ends || !otherEnds || meet(ends.from, otherEnds.from) || meet(ends.to, otherEnds.to)) return false;
  return meet(ends.from, otherEnds.to) || meet(ends.to, otherEnds.from);
}

/** What a conversion goes from and to. */
function endsOf(words: string[]): { from: string[]; to: string[] } | undefined {
  const place = words.findIndex((word) => word === 'to' || word === 'from');
  const [before, after] = [words.slice(0, place), words.slice(place + 1)];
  return place < 0 ? undefined : words[place] === 'to' ? { from: before, to: after } : { from: after, to: before };
}
