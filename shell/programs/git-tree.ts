import { ancestors, joinPath, resolvePath, statOf } from '../../base/paths.js';
import type { Scope } from '../scope.js';
import { HOLE, isKnown } from '../values.js';
import type { Options } from './options.js';
import { listed } from './tables.js';
import { SWEEP } from './sweeps.js';

// Which forms of git's commands reach the working files.

const NEW_BRANCH = '-c -C --create --force-create -d --detach';
const EXCLUDES = /^:(?:\/?[!^]\/?|\([\w,]*exclude[\w,]*\))/;

export const repositoryRoot = ({ cwd }: Scope): string =>
  (isKnown(cwd) && ancestors(cwd).find((folder) => statOf(joinPath(folder, '.git')))) || HOLE;

export const isExclusion = (spec: string): boolean => EXCLUDES.test(spec);

/** Whether this form of a command that can change working files moves only refs or the index. */
export function leavesTreeAlone(subcommand: string, { operands, has }: Options): boolean {
  const [first = ''] = operands;
  const staysOnCommit = operands.every((start) => listed('HEAD @', start));
  switch (subcommand) {
    case 'checkout':
      return staysOnCommit && !has('-f --force --discard-changes -p --patch --pathspec-from-file');
    case 'switch':
      return staysOnCommit && has(NEW_BRANCH) && !has('-f --force --discard-changes');
    case 'reset':
      return !has('--hard --merge --keep');
    case 'stash':
      return listed('list show create store drop clear', first);
    case 'pull':
      return has('--dry-run');
    case 'merge':
    case 'rebase':
    case 'cherry-pick':
    case 'revert':
    case 'am':
      return has('--quit --show-current-patch');
    default:
      return listed('list show status', first);
  }
}

/** The folder that a pathspec or an ignore pattern stands for. One that picks JSON files reaches ours as the folder would. */
const folderOf = (spec: string): string => spec.replace(/(^|\/)\*+(\/\*+)?(\.jsonl?|\.\*)?$|\/$/, '') || '.';

/** Records that `git clean -x` or `git stash --all` takes the ignored files away. */
export function recordSweep(scope: Scope, subcommand: string, options: Options, specs: string[]): void {
  const isStash = subcommand === 'stash';
  const entersFolders = isStash || options.has('-d') || specs.length > 0;
  if (!options.has(isStash ? '-a --all' : '-x -X') || !entersFolders || !isKnown(scope.cwd)) return;
  const root = repositoryRoot(scope);
  const place = (spec: string): string =>
    resolvePath(
      /^:([!^]?\/|\([^)]*top)/.test(spec) ? root : scope.cwd,
      folderOf(spec.replace(/^:(\(.*?\)|[/!^]*)/, '')),
    );
  const named = specs.filter((spec) => !isExclusion(spec)).map(place);
  // With -X, git may pass over an excluded path, and a pattern names more to remove. Only negating all in a folder spares it.
  const patterns = options
    .values('-e --exclude')
    .flatMap((pattern) => (options.has('-X') ? (/^!(.*\/\*\*)$/.exec(pattern)?.[1] ?? []) : pattern))
    .map(folderOf)
    .map((pattern) => (pattern.includes('/') ? resolvePath(root, `./${pattern}`) : pattern));
  const sweep = {
    command: subcommand,
    flags: options.flags.flatMap(({ name, value }) => [name, value ?? []].flat()),
    specs: specs.length > 0 || !isStash || scope.cwd === root ? specs : [':/'],
    cwd: scope.cwd,
    root: isKnown(root) ? root : scope.cwd,
    under: (named.length > 0 ? named : [isStash ? root : scope.cwd]).filter(isKnown),
    spared: [...(options.has('-X') ? [] : specs.filter(isExclusion).map(place)), ...patterns],
  };
  scope.effects.add({ kind: 'unknown', cause: 'target', detail: SWEEP, sweep });
}
