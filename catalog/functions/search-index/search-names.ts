import { lineNames, type LineName } from '../line-names.js';
import type { GrepEnd } from '../search/grep.js';
import { filesToSearch, type OpenIndex } from './open-index.js';
import { nameEndingAt, scannedText } from './summary.js';

export interface NameSearch {
  root: string;
  folder: string;
  /** Matches the end of a name. */
  pattern: string;
  ignoreCase: boolean;
  timeoutMs: number;
  /** Returning false ends the search. */
  onNames(file: string, names: LineName[]): boolean;
}

/** Goes through the names in the index, then through those in the files that changed since. */
export function searchNames(index: OpenIndex, search: NameSearch): GrepEnd {
  const deadline = performance.now() + search.timeoutMs;
  const flags = search.ignoreCase ? 'im' : 'm';
  const within = new RegExp(search.pattern, flags);
  const atEnd = new RegExp(`${search.pattern}$`, flags);
  const allAtEnd = new RegExp(atEnd, `${flags}g`);
  const isWanted = (text: string): boolean => atEnd.test(text);
  function namesOf(summary: string): LineName[] {
    const names: LineName[] = [];
    while (allAtEnd.test(summary)) names.push(nameEndingAt(summary, allAtEnd.lastIndex));
    return names;
  }
  function namesIn(file: string): LineName[] {
    const text = scannedText(`${search.root}/${file}`);
    const lines = within.test(text) ? text.split('\n').filter((line) => within.test(line)) : [];
    return lines.flatMap(lineNames).filter(({ name }) => isWanted(name));
  }
  for (const { file, summary } of filesToSearch(index, search.folder, isWanted)) {
    if (performance.now() > deadline) return 'timeout';
    if (!search.onNames(file, summary === undefined ? namesIn(file) : namesOf(summary))) return 'stopped';
  }
  return index.current ? 'done' : 'timeout';
}
