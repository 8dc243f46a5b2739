import { runGit } from './git.lazy.js';
import { matchesGlobs, mayMatchUnder, type GlobSet } from './globs.js';
import type { WalkLimits } from './walk-files.lazy.js';

const GIT_SELECTIONS = {
  all: ['--cached', '--others', '--exclude-standard'],
  uncommitted: ['--modified', '--others', '--exclude-standard'],
  tracked: ['--cached'],
};

export interface FileQuery extends Pick<WalkLimits, 'closed' | 'followLinks' | 'ignoreFile'> {
  /** `all` by default. Outside a repository every file is uncommitted, and none is tracked. */
  which?: keyof typeof GIT_SELECTIONS;
  within?: GlobSet;
  timeoutMs: number;
}

/**
 * The files under `root`, relative to it, as far as they can be found in time. Git lists them where there is a
 * repository, since it is several times faster than a walk and leaves out what is ignored.
 */
export async function fileListing(root: string, query: FileQuery): Promise<{ files: string[]; partial: boolean }> {
  const { which = 'all', within, timeoutMs, ...limits } = query;
  const deadline = Date.now() + timeoutMs;
  const isWanted = (file: string): boolean => !within || matchesGlobs(within, file);
  // Git refuses the whole command for one path that lies outside.
  const starts = within?.include.filter(({ base }) => !/^\.\.(\/|$)/.test(base)).map(({ base }) => `./${base}*`) ?? [];
  const { status, output } = runGit(root, ['ls-files', '-z', ...GIT_SELECTIONS[which], '--', ...starts], timeoutMs);
  const listed = [...new Set(output.split('\0').slice(0, -1))].filter(isWanted);
  if (status !== 'unavailable' || which === 'tracked') return { files: listed, partial: status === 'timeout' };
  const { walkFiles } = await import('./walk-files.lazy.js');
  const enters = within && ((folder: string): boolean => mayMatchUnder(within, folder));
  const { files, partial } = walkFiles(root, '**', { ...limits, deadline, enters });
  return { files: files.filter(isWanted), partial };
}

/** For a caller that can do with a part of them. */
export const listFiles = async (root: string, query: FileQuery): Promise<string[]> =>
  (await fileListing(root, query)).files;
