import { entriesBetween, type Target } from '../../../base/changes/git-entries.js';
import { readEntries } from '../../../base/changes/read-entries.js';
import { Repository } from '../../../base/changes/repository.js';
import { differs, isUnread, type FileChange } from '../../../base/changes/version.js';
import { relativeTo } from '../../../base/paths.js';
import { UsageError } from '../../command.js';
import { listed } from '../../output/format.js';

/** For one git command or one diff's gates. It only keeps a job from hanging. */
export const TIME_LIMIT_MS = 10 * 60_000;

export const DEEPEN =
  'Run `git fetch --unshallow`, or check out with `fetch-depth: 0` in GitHub Actions or `GIT_DEPTH: 0` in GitLab.';

export function requireRepository(root: string): Repository {
  const repository = Repository.around(root, () => TIME_LIMIT_MS);
  if (!repository) throw new UsageError(`verify checks a git diff, and ${root} is in no git repository.`);
  if (repository.ask(['rev-parse', '--git-dir']) === undefined)
    throw new UsageError(`git is missing, or refuses to work in ${repository.top}. \`git status\` there says why.`);
  return repository;
}

export const isShallow = (repository: Repository): boolean =>
  repository.ask(['rev-parse', '--is-shallow-repository'])?.trim() === 'true';

function fixForUnknown(repository: Repository, ref: string): string {
  if (repository.commit(`origin/${ref}`)) return `Use --base origin/${ref}.`;
  const isRelative = /[~^]/.test(ref) || /^[0-9a-f]{7,}$/.test(ref);
  const branch = ref.replace(/^origin\//, '');
  const fetch = `Run \`git fetch origin ${branch}:refs/remotes/origin/${branch}\`, then use --base origin/${branch}.`;
  if (isShallow(repository)) return `This is a shallow clone. ${DEEPEN}${isRelative ? '' : ` ${fetch}`}`;
  return isRelative ? 'See `git log` for the commits that there are.' : `Check its spelling, or fetch it. ${fetch}`;
}

/** The commit that `ref` names, and the one at which HEAD left it. */
export function resolveBase(repository: Repository, ref: string): { tip: string; mergeBase: string } {
  if (ref.trim() === '') throw new UsageError('--base is empty. Give it a branch or commit, such as origin/main.');
  const tip = repository.commit(ref);
  if (!tip) throw new UsageError(`"${ref}" is no commit in this repository. ${fixForUnknown(repository, ref)}`);
  const mergeBase = repository.ask(['merge-base', tip, 'HEAD'])?.trim();
  if (mergeBase) return { tip, mergeBase };
  const fix = isShallow(repository) ? `This is a shallow clone. ${DEEPEN}` : 'Name the branch that this one came from.';
  throw new UsageError(`HEAD has no commit in common with "${ref}". ${fix}`);
}

export interface Diff {
  changes: FileChange[];
  /** What could not be looked into. */
  notes: string[];
}

export function readDiff(repository: Repository, from: string | undefined, to: Target): Diff {
  const { entries, closed } = entriesBetween(repository, from, to);
  const changes = readEntries(
    entries.filter(({ path }) => !relativeTo(repository.top, path)?.includes('node_modules/')),
  );
  const unread = changes.filter(({ before, after }) => after && (isUnread(before) || isUnread(after)));
  const names = (paths: string[]): string => listed(paths.map((path) => relativeTo(repository.top, path) ?? path));
  const fetch = 'Run `git submodule update --init`, without --depth.';
  return {
    changes: changes.filter(differs),
    notes: [
      ...(closed[0] ? [`Not checked, since their commits aren't here: the submodules ${names(closed)}. ${fetch}`] : []),
      ...(unread[0]
        ? [
            `Too large to read or missing from this clone, so only their paths were checked: ${names(unread.map(({ path }) => path))}.`,
          ]
        : []),
    ],
  };
}
