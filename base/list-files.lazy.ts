import { runGit } from './git.lazy.js';
import { matchesGlobs, mayMatchUnder, type GlobSet } from './globs.js';
import type { WalkLimits } from './walk-files.lazy.js';

const GIT_SELECTIONS = {
  all: ['--cached', '--others', '--exclude-standard'],
  uncommitted: ['--modified', '--others', '--exclude-standard'],
  tracked: ['--cached'],
};

export interface FileQuery extends Pick<WalkLimits, 'closed' | 'followLinks'> {
  /** `all` by default. Outside a repository every file is uncommitted, and none is tracked. */
  which?: keyof typeof GIT_SELECTIONS;
  within?: GlobSet;
  timeoutMs: number;
}

/**
 * The files under `root`, relative to it, as far as they can be found in time. Git lists them where there is a
 * repository, since it is several times faster than a walk and leaves out what is ignored.
 */
export async function listFiles(root: string, query: FileQuery): Promise<string[]> {
  const { which = 'all', within, timeoutMs, ...limits } = query;
  const deadline = Date.now() + timeoutMs;
  const isWanted = (file: string): boolean => !within || matchesGlobs(within, file);
  // Git refuses the whole command for one path that lies outside.
  const starts = within?.include.filter(({ base }) => !/^\.\.(\/|$)/.test(base)).map(({ base }) => `./${base}*`) ?? [];
  const { status, output } = runGit(root, ['ls-files', '-z', ...GIT_SELECTIONS[which], '--', ...starts], timeoutMs);
  if (status !== 'unavailable') return [...new Set(output.split('\0').slice(0, -1))].filter(isWanted);
  if (which === 'tracked') return [];
  const { walkFiles } = await import('./walk-files.lazy.js');
  const enters = within && ((folder: string): boolean => mayMatchUnder(within, folder));
  return walkFiles(root, '**', { ...limits, deadline, enters }).files.filter(isWanted);
}
