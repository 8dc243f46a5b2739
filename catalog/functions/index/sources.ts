import { existsSync, lstatSync } from 'node:fs';
import { startGit } from '../../../base/git.lazy.js';
import type { GlobSet } from '../../../base/globs.js';
import { fileListing } from '../../../base/list-files.lazy.js';
import { parentFolder, relativeTo, statOf } from '../../../base/paths.js';
import type { SourceTree } from '../claimed-file.js';
import { languageOf } from '../languages.js';

/** Each source file, with its blob's id if git vouches that the file equals that blob, and else with an empty text. */
export type Sources = Map<string, string>;

const ID_LENGTH = 16;
/** Without git only the top .gitignore is read, since reading them all takes 20 s in a large tree. This stands in for the rest. */
const OUTSIDE_BUILD_FOLDERS: GlobSet = {
  patterns: ['**'],
  include: [{ base: '', source: '', folders: '' }],
  exclude: ['(?:^|/)(?:\\.[^/]+|dist|build|coverage|target|venv)/'],
};

export const isSearched = (file: string): boolean =>
  languageOf(file) !== undefined && !/(?:^|\/)(?:node_modules|\.preflight|\.\.)\//.test(file);

/** Stands for a file's content where git can't. Undefined for a link, and for a file that is gone. */
export function stampOf(root: string, file: string): { stamp: string; changedAt: number } | undefined {
  const stats = statOf(`${root}/${file}`, lstatSync);
  return stats?.isFile() ? { stamp: `@${stats.size}-${stats.ctimeMs}`, changedAt: stats.ctimeMs } : undefined;
}

/** Decodes a batch at a time, since a large listing as one text would stay in memory for the sake of its pieces. */
function* cellsOf(listing: Buffer): Generator<string> {
  for (let start = 0; start < listing.length;) {
    const end = listing.indexOf(0, Math.min(start + 32 * 1024, listing.length - 1));
    if (end < 0) return;
    yield* listing.toString('utf8', start, end).split('\0');
    start = end + 1;
  }
}

/** The tracked source files, each with its blob's id unless git has been told not to watch it. */
function trackedSources(root: string, stage: Buffer): Sources {
  const sources: Sources = new Map();
  const folders = new Map<string, boolean>();
  const exists = (folder: string): boolean =>
    folders.get(folder) ?? !!folders.set(folder, existsSync(folder)).get(folder);
  // An entry reads `H 100644 <blob id> 0\t<file>`. Git watches no file of another tag, and S may be left out of a sparse checkout.
  for (const entry of cellsOf(stage)) {
    const file = entry.slice(entry.indexOf('\t') + 1);
    if (!isSearched(file) || (entry[0] === 'S' && !exists(parentFolder(`${root}/${file}`)))) continue;
    sources.set(file, entry[0] === 'H' ? entry.slice(9, 9 + ID_LENGTH) : '');
  }
  return sources;
}

/** The source files that git tracks or doesn't ignore, found without reading any. Undefined if that takes too long. */
export async function listSources(
  { root, stateDir }: Omit<SourceTree, 'timeLeft'>,
  timeoutMs: number,
): Promise<Sources | undefined> {
  if (timeoutMs <= 0) return undefined;
  const deadline = performance.now() + timeoutMs;
  const { status, output } = await startGit(root, ['ls-files', '-z', '--stage', '-v'], timeoutMs);
  if (status === 'timeout') return undefined;
  const uncommitted = await fileListing(root, {
    which: 'uncommitted',
    within: status === 'unavailable' ? OUTSIDE_BUILD_FOLDERS : undefined,
    followLinks: false,
    ignoreFile: '.gitignore',
    timeoutMs: deadline - performance.now(),
  });
  if (uncommitted.partial) return undefined;
  const sources = trackedSources(root, output);
  for (const file of uncommitted.files) if (isSearched(file)) sources.set(file, '');
  const state = `${relativeTo(root, stateDir)}/`;
  for (const file of sources.keys()) if (file.startsWith(state)) sources.delete(file);
  return sources;
}
