import type { SourceTree } from '../claimed-file.js';
import { claimName } from '../outline.js';
import type { FunctionShape } from '../syntax/shape.js';
import { findOriginals, type PlacedFunction } from './originals.js';
import { shapesInTime } from './shapes-in-time.js';

/** One file of a call, relative to the root. A new file has an empty `before`, a deleted one an empty `after`. */
export interface FileChange {
  file: string;
  before: string;
  after: string;
  /** Whether the functions that it gains are to be looked for. */
  checked: boolean;
}

export interface CopyQuery extends SourceTree {
  changes: FileChange[];
  /** Whether the call may change this file, so that what is on disk says nothing about it. */
  isTouched(file: string): boolean;
}

export interface Copy {
  added: { file: string; name: string };
  original: { file: string; name: string; line: number };
}

/** In syntax nodes: about three short statements. Smaller functions are often alike by chance. */
const MIN_SIZE = 20;
const MAX_FUNCTIONS_SEARCHED = 200;

const contains = (outer: PlacedFunction, inner: PlacedFunction): boolean =>
  outer.file === inner.file && outer.size > inner.size && outer.line <= inner.line && inner.endLine <= outer.endLine;

/** Those of `after` that are left once each of `before` has cancelled one with the same key. */
function surplus<Item extends FunctionShape>(
  after: Item[],
  before: FunctionShape[],
  key: (found: FunctionShape) => string,
): Item[] {
  const counts = new Map<string, number>();
  for (const found of before) counts.set(key(found), (counts.get(key(found)) ?? 0) + 1);
  return after.filter((found) => {
    const left = counts.get(key(found)) ?? 0;
    counts.set(key(found), left - 1);
    return left <= 0;
  });
}

/** The functions that a call adds although the project, as the call leaves it, has their body already. */
export async function findCopies(query: CopyQuery): Promise<Copy[]> {
  const [kept, named, removed]: [PlacedFunction[], PlacedFunction[], FunctionShape[]] = [[], [], []];
  for (const { file, before, after, checked } of query.changes) {
    const old = await shapesInTime(file, before, query.timeLeft);
    const now = (await shapesInTime(file, after, query.timeLeft))?.map((found) => ({ ...found, file }));
    // Without both sides of every file, a move can't be told from a copy.
    if (!old || !now) return [];
    const identity = (found: FunctionShape): string => `${claimName(found)} ${found.shape}`;
    const [changed, gone] = [surplus(now, old, identity), surplus(old, now, identity)];
    // A name that was there before is a function edited in place.
    const fresh = new Set(checked ? surplus(changed, gone, claimName) : []);
    for (const found of now) (fresh.has(found) ? named : kept).push(found);
    for (const found of gone) removed.push(found);
  }
  // A body that went missing elsewhere in the call is a function renamed or moved.
  const added = surplus(named, removed, ({ shape }) => shape)
    .filter(({ size }) => size >= MIN_SIZE)
    .slice(0, MAX_FUNCTIONS_SEARCHED);
  const inCall = [...kept, ...named.filter((found) => !added.includes(found))];
  const onDisk = await findOriginals(
    query,
    added.filter(({ shape }) => !inCall.some((found) => found.shape === shape)),
    query.isTouched,
  );

  const copies = new Map<PlacedFunction, PlacedFunction>();
  for (const [index, found] of added.entries()) {
    const isSame = ({ shape }: FunctionShape): boolean => shape === found.shape;
    const original = inCall.find(isSame) ?? onDisk.get(found.shape) ?? added.slice(0, index).find(isSame);
    if (original && ![...copies.keys()].some((copy) => contains(copy, found))) copies.set(found, original);
  }
  return [...copies].map(([copy, original]) => ({
    added: { file: copy.file, name: claimName(copy) },
    original: { file: original.file, name: claimName(original), line: original.line },
  }));
}
