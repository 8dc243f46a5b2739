import { startGit, type GitResult } from '../../../base/git.lazy.js';
import { languageOf } from '../languages.js';
import { cellsOf } from './cells.js';

/** What git says of the files under one folder, found without reading any of them. */
export interface Checkout {
  /** `H 100644 <blob id> 0\t<file>` for each tracked file. Unless the file is `dirty`, that fixes its content. */
  entries: Buffer;
  /** Untracked, or not known to equal its blob. */
  dirty: Set<string>;
}

export const fileOf = (entry: string): string => entry.slice(entry.indexOf('\t') + 1);

export const isSearched = (file: string): boolean =>
  languageOf(file) !== undefined && !/(?:^|\/)(?:node_modules|\.\.)\//.test(file);

export async function readCheckout(
  root: string,
  timeoutMs: number,
): Promise<Checkout | Exclude<GitResult['status'], 'done'>> {
  const results = await Promise.all(
    [
      ['ls-files', '-z', '--stage', '-v'],
      ['diff-files', '-z', '--name-only', '--relative', '--ignore-submodules'],
      ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/'],
    ].map((args) => startGit(root, args, timeoutMs)),
  );
  for (const { status } of results) if (status !== 'done') return status;
  const [entries = Buffer.alloc(0), ...dirty] = results.map(({ output }) => output);
  return { entries, dirty: new Set(cellsOf(Buffer.concat(dirty))) };
}

/** Gives an entry's place among the `stored` ones. It makes a single pass, so ask in git's order. */
export function entryFinder(stored: Buffer): (entry: string) => number | undefined {
  const cells = cellsOf(stored);
  let [next, place] = [cells.next().value, 0];
  return (entry) => {
    for (; next !== undefined; next = cells.next().value, place++) {
      if (next === entry) {
        next = cells.next().value;
        return place++;
      }
      if (fileOf(next) >= fileOf(entry)) break;
    }
    return undefined;
  };
}
