import { statOf } from '../../../base/paths.js';
import { packageOf } from '../../../state/project-root.js';
import { scannedText } from '../index/file-record.js';
import { isSideFile } from '../languages.js';

/** What a search knows of the functions that it is after. */
export interface Lead {
  /** Pieces of their names, in lower case. */
  names: string[];
  /** Text that their bodies may hold. */
  texts: string[];
  /** A file whose package is looked at first. */
  near?: string;
}

interface LikelyFile {
  file: string;
  /** What parsing it may take. A parse can't be interrupted. */
  parseMs: number;
}

/** The rate of a cold, slow run. */
const BYTES_PER_MS = 600;
/** So few files are parsed in any order. */
const FEW_FILES = 20;
const SHARE_FOR_SCANNING = 0.4;
const MAX_TEXTS = 12;
const DECLARED_NAME =
  /(?:\b(?:function|const|def|fn|func|static|private|public)[ *]+|^\s*|\) )([\w$]+)(?= *(?:=[^\n]*[(<]|[(<][^\n;]*$))/gm;

/** `files`, with those in the package of `near` first. */
export function ownPackageFirst(root: string, files: string[], near: string | undefined): string[] {
  const home = `${near && packageOf(root, near)}/`;
  return [...files.filter((file) => file.startsWith(home)), ...files.filter((file) => !file.startsWith(home))];
}

/** The largest share of `pieces` that one declared name holds. */
function nameShare(text: string, pieces: string[]): number {
  let most = 0;
  for (const [, name = ''] of text.matchAll(DECLARED_NAME)) {
    const lower = name.toLowerCase();
    most = Math.max(most, pieces.filter((piece) => lower.includes(piece)).length);
  }
  return Math.min(1, most / Math.min(3, Math.max(1, pieces.length)));
}

/** Orders files by a look at their text, which is some thirty times cheaper than parsing it. Tests and generated files are left out. */
export function likelyFirst(
  root: string,
  all: string[],
  lead: Lead,
  deadline: number,
): { ordered: LikelyFile[]; isWhole: boolean } {
  const files = all.filter((file) => !isSideFile(file));
  if (files.length <= FEW_FILES)
    return {
      ordered: files.map((file) => ({ file, parseMs: (statOf(`${root}/${file}`)?.size ?? 0) / BYTES_PER_MS })),
      isWhole: true,
    };
  const scanUntil = performance.now() + (deadline - performance.now()) * SHARE_FOR_SCANNING;
  const texts = lead.texts.toSorted((a, b) => b.length - a.length).slice(0, MAX_TEXTS);
  const holders = texts.map(() => 0);
  const scanned: (LikelyFile & { held: number[]; named: number })[] = [];
  for (const file of ownPackageFirst(root, files, lead.near)) {
    if (performance.now() > scanUntil) break;
    const text = scannedText(`${root}/${file}`);
    const held = [...texts.keys()].filter((place) => text.includes(texts[place] as string));
    for (const place of held) (holders[place] as number)++;
    scanned.push({ file, parseMs: text.length / BYTES_PER_MS, held, named: nameShare(text, lead.names) });
  }
  const rarity = (place: number): number => (holders[place] ? Math.log((scanned.length + 1) / holders[place]) : 0);
  const sum = (places: number[]): number => places.reduce((total, place) => total + rarity(place), 0);
  const whole = sum([...texts.keys()]) || 1;
  // A long file holds much by chance, and takes the time of many short ones.
  const ordered = scanned
    .map((each) => ({ ...each, promise: each.named + sum(each.held) / whole - 0.1 * Math.log(1 + each.parseMs) }))
    .sort((a, b) => b.promise - a.promise);
  return { ordered, isWhole: scanned.length === files.length };
}
