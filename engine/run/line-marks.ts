import { lineChanges, linesOf } from '../../base/line-changes.js';
import type { LineRange } from '../contract/actions.js';
import { covers } from '../contract/line-ranges.js';

// A print is a digest of the name that the line seems to declare, then one of the whole line.
const NAME_LENGTH = 2;
const PRINT_LENGTH = 5;
const DECLARED_NAME = /^[^(=<{:]*?([\w$]+) *(?:[(=<{:]|extends )/;
const MAX_HEAD_LENGTH = 120;

/** What one agent knows of one version of a file. */
export interface LineMarks {
  /** A short fingerprint of each line, by which the lines are found again after a change. */
  prints: string;
  seen: LineRange[];
  /** The lines that it wrote itself. */
  own: LineRange[];
}

export type Author = 'agent' | 'formatter' | 'other';

function shortDigest(text: string, length: number): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return ((hash >>> 0) % 36 ** length).toString(36).padStart(length, '0');
}

const printOf = (line: string): string =>
  shortDigest(DECLARED_NAME.exec(line.slice(0, MAX_HEAD_LENGTH))?.[1] ?? line, NAME_LENGTH) +
  shortDigest(line, PRINT_LENGTH - NAME_LENGTH);

/** Indentation, the kind of quotes and a closing semicolon or comma don't count, since editors change those on saving. */
export const printsOf = (text: string): string =>
  linesOf(text.replace(/^[ \t]+|[;,](?=\r?$)/gm, '').replaceAll('"', "'"))
    .map(printOf)
    .join('');

const splitPrints = (prints: string): string[] => prints.match(new RegExp(`.{${PRINT_LENGTH}}`, 'g')) ?? [];

function flagsOf(ranges: LineRange[], count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (const { from, to } of ranges) flags.fill(1, from - 1, to);
  return flags;
}

function rangesOf(flags: Uint8Array): LineRange[] {
  const ranges: LineRange[] = [];
  for (let at = flags.indexOf(1); at >= 0;) {
    const end = flags.indexOf(0, at);
    ranges.push(end < 0 ? { from: at + 1 } : { from: at + 1, to: end });
    at = end < 0 ? end : flags.indexOf(1, end);
  }
  return ranges;
}

/** The marks after `author` changed the file. An unchanged line keeps its marks wherever it has moved. */
export function carryMarks(marks: LineMarks, prints: string, author: Author): LineMarks {
  if (prints === marks.prints) return marks;
  const [old, next] = [splitPrints(marks.prints), splitPrints(prints)];
  const changes = lineChanges(old, next);
  const carry = (ranges: LineRange[]): Uint8Array => {
    const [before, after] = [flagsOf(ranges, old.length), new Uint8Array(next.length)];
    let done = { to: 0, newTo: 0 };
    for (const change of changes) {
      const { from, to, newFrom, newTo } = change;
      after.set(before.subarray(done.to, from), done.newTo);
      if (author === 'agent') after.fill(1, newFrom, newTo);
      // A formatter splits and joins lines, so each new one takes after the old ones at its share of the way.
      const share = (to - from) / (newTo - newFrom);
      for (let at = 0; author === 'formatter' && at < newTo - newFrom; at++) {
        const first = Math.floor(from + at * share) + 1;
        const last = Math.max(first, Math.ceil(from + (at + 1) * share));
        after[newFrom + at] = Number(
          covers(ranges, first) || covers(ranges, last) || (share === 0 && covers(ranges, from)),
        );
      }
      done = change;
    }
    after.set(before.subarray(done.to), done.newTo);
    return after;
  };
  const own = carry(marks.own);
  // Rewriting the line that declares a name doesn't make that declaration the agent's.
  for (const { from, to, newFrom, newTo } of author === 'agent' ? changes : []) {
    const others = old.slice(from, to).filter((_, at) => !covers(marks.own, from + at + 1));
    const names = new Set(others.map((print) => print.slice(0, NAME_LENGTH)));
    for (let at = newFrom; at < newTo; at++) if (names.has(next[at]?.slice(0, NAME_LENGTH) ?? '')) own[at] = 0;
  }
  return { prints, seen: rangesOf(carry(marks.seen)), own: rangesOf(own) };
}
