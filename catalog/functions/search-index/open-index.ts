import type { SourceTree } from '../claimed-file.js';
import { cellsOf } from './cells.js';
import { entryFinder, fileOf, isSearched, readCheckout, type Checkout } from './checkout.js';
import { existingIndex, readColumns } from './index-file.js';
import type { Summary } from './summary.js';

/** One part of the summaries, checked against the checkout as it is now. */
export interface OpenIndex {
  entries: Buffer;
  summaries: Buffer;
  /** By place: whether the file is still as it was indexed. Undefined if git took too long to say. */
  current?: boolean[];
  /** The source files that the index doesn't describe. A search must read them. */
  changed: string[];
}

const SHARE_FOR_GIT = 0.7;
// Node reads files about three times slower than `git grep`.
const MAX_CHANGED = { files: 1000, share: 0.3 };

function compare(entries: Buffer, checkout: Checkout): Required<Pick<OpenIndex, 'current' | 'changed'>> {
  const placeOf = entryFinder(entries);
  const current: boolean[] = [];
  const changed = new Set([...checkout.dirty].filter(isSearched));
  for (const entry of cellsOf(checkout.entries)) {
    const file = fileOf(entry);
    const place = placeOf(entry);
    if (place !== undefined) current[place] = !changed.has(file);
    else if (isSearched(file)) changed.add(file);
  }
  return { current, changed: [...changed] };
}

/** Undefined where `git grep` must serve: there is no index, it is damaged, or too much has changed since. */
export async function openIndex(tree: SourceTree, part: keyof Summary): Promise<OpenIndex | undefined> {
  const timeoutMs = tree.timeLeft() * SHARE_FOR_GIT;
  const path = existingIndex(tree.stateDir);
  if (path === undefined || timeoutMs <= 0) return undefined;
  const reading = readCheckout(tree.root, timeoutMs);
  const columns = readColumns(path, ['entries', part]);
  const checkout = await reading;
  if (!columns || checkout === 'unavailable') return undefined;
  const stored = { entries: columns.entries, summaries: columns[part] };
  // Every hit is confirmed by parsing, so an index that may be out of date can't mislead.
  if (checkout === 'timeout') return { ...stored, changed: [] };
  const { current, changed } = compare(stored.entries, checkout);
  const isTooOld = changed.length > Math.max(MAX_CHANGED.files, MAX_CHANGED.share * current.length);
  return isTooOld ? undefined : { ...stored, current, changed };
}

/** The files under `folder`: first those whose summary passes `test`, then the changed ones, which have none. */
export function* filesToSearch(
  { entries, summaries, current, changed }: OpenIndex,
  folder: string,
  test: (summary: string) => boolean,
): Generator<{ file: string; summary?: string }> {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const entryCells = cellsOf(entries);
  let place = -1;
  for (const summary of cellsOf(summaries)) {
    const file = fileOf(entryCells.next().value ?? '');
    place++;
    const isKept = current ? current[place] : isSearched(file);
    if (isKept && file.startsWith(prefix) && test(summary)) yield { file, summary };
  }
  for (const file of changed) if (file.startsWith(prefix)) yield { file };
}
