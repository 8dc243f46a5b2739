import { lstatSync } from 'node:fs';
import { ensureIgnoredFolder, replaceFile } from '../../../state/files.js';
import { withLock } from '../../../state/lock.lazy.js';
import { runGit } from '../../../base/git.lazy.js';
import { parentFolder, statOf } from '../../../base/paths.js';
import type { SourceTree } from '../claimed-file.js';
import { cellsOf } from './cells.js';
import { entryFinder, fileOf, isSearched, readCheckout } from './checkout.js';
import { encodeIndex, existingIndex, indexPath, readColumns, type ColumnName } from './index-file.js';
import { scannedText, summarize, type Summary } from './summary.js';

export interface IndexCounts {
  /** Source files in the index. */
  indexed: number;
  /** Those of them that this run had to read. */
  read: number;
  /** Source files left out since git can't vouch for their content. Each search reads them. */
  changed: number;
  bytes: number;
}

const GIT_LIMIT_MS = 120_000;

/** Undefined if the file's content may be other than its entry says. */
function summaryOf(root: string, entry: string, listedAt: number): Summary | undefined {
  const file = fileOf(entry);
  const path = `${root}/${file}`;
  // Git doesn't watch a file of any other tag. One that a sparse checkout leaves out gets a new tag when it comes.
  if (!entry.startsWith('H'))
    return entry.startsWith('S') && !statOf(path, lstatSync) ? summarize(file, '') : undefined;
  const text = scannedText(path);
  return (statOf(path, lstatSync)?.ctimeMs ?? Infinity) < listedAt ? summarize(file, text) : undefined;
}

/** What the last index has for an entry. */
function lastSummaries(stateDir: string): (entry: string) => Summary | undefined {
  const path = existingIndex(stateDir);
  const last = path && readColumns(path, ['entries', 'names', 'words']);
  if (!last) return () => undefined;
  const placeOf = entryFinder(last.entries);
  const [names, words] = [[...cellsOf(last.names)], [...cellsOf(last.words)]];
  return (entry) => {
    const place = placeOf(entry);
    return place === undefined ? undefined : { names: names[place] ?? '', words: words[place] ?? '' };
  };
}

/** Reads only the files whose content the last index lacks. Says why if git can't list them. */
export async function buildIndex(
  { root, stateDir }: Omit<SourceTree, 'timeLeft'>,
  onProgress: (share: number) => void,
): Promise<IndexCounts | 'unavailable' | 'timeout'> {
  // As `git status` does. Until then git calls every file of a copied checkout changed.
  runGit(root, ['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh'], GIT_LIMIT_MS);
  const listedAt = Date.now();
  const checkout = await readCheckout(root, GIT_LIMIT_MS);
  if (typeof checkout === 'string') return checkout;

  const lastSummaryOf = lastSummaries(stateDir);
  const entries = [...cellsOf(checkout.entries)].filter(
    (entry) => isSearched(fileOf(entry)) && !checkout.dirty.has(fileOf(entry)),
  );
  const table: Record<ColumnName, string[]> = { entries: [], names: [], words: [] };
  const counts = { read: 0, changed: [...checkout.dirty].filter(isSearched).length };
  for (const [place, entry] of entries.entries()) {
    onProgress(place / entries.length);
    const kept = lastSummaryOf(entry);
    const summary = kept ?? summaryOf(root, entry, listedAt);
    if (!summary) {
      counts.changed++;
      continue;
    }
    if (!kept) counts.read++;
    table.entries.push(entry);
    table.names.push(summary.names);
    table.words.push(summary.words);
  }
  const [path, bytes] = [indexPath(stateDir), encodeIndex(table)];
  ensureIgnoredFolder(parentFolder(path));
  await withLock(path, () => replaceFile(path, bytes));
  return { indexed: table.entries.length, ...counts, bytes: bytes.length };
}
