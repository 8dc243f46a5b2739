import { resolvePath, statOf } from '../paths.js';
import type { Repository } from './repository.js';

const MAX_MOVES = 100;
const PLAIN_COMMIT = /^commit(?: \((?:amend|initial)\))?:/;

export interface Start {
  /** Missing if the repository's first commit came later. */
  commit?: string;
  /** Since `time`, HEAD has also moved by a checkout, pull or the like, which brings in other people's work. */
  moved: boolean;
}

/** Where HEAD stood before the plain commits that were made here since `time`. The search also ends at `known`. */
export function beforeOwnCommits(repository: Repository, head: string, time: number, known?: string): Start {
  // The log's entries have whole seconds only, but its file tells exactly that nothing has happened.
  const logFile = repository.ask(['rev-parse', '--git-path', 'logs/HEAD'])?.trim() ?? '';
  if ((statOf(resolvePath(repository.top, logFile))?.mtimeMs ?? Infinity) < time) return { commit: head, moved: false };
  const format = ['--date=unix', '--format=%H %gd %gs', '--no-show-signature'];
  const log = repository.ask(['log', '--walk-reflogs', `--max-count=${MAX_MOVES}`, ...format, 'HEAD', '--']) ?? '';
  const moves = [...log.matchAll(/^(\w+) HEAD@\{(\d+)\} (.*)$/gm)];
  for (const [index, [, commit, seconds, how = '']] of moves.entries()) {
    if (commit === known || Number(seconds) < Math.floor(time / 1000)) return { commit, moved: false };
    if (how.startsWith('commit (initial)')) return { moved: false };
    // Making a branch is logged too, and changes nothing.
    if (!PLAIN_COMMIT.test(how) && commit !== moves[index + 1]?.[1]) return { commit, moved: true };
  }
  return { commit: moves.at(-1)?.[1] ?? head, moved: false };
}
