import type { Action, RunAction } from '../../engine/contract/actions.js';
import { listed } from './tables.js';

// What some commands are for, where the analysis can't name the files that they change.

const CHANGES_THE_TREE =
  /^(git (checkout|switch|reset|stash|merge|rebase|pull|cherry-pick|revert|am|clone)|svn (checkout|update|switch|merge|patch))$/;

/** `command` is a program and its subcommand, as in the `detail` of an unknown action. */
export const changesTheTree = (command: string): boolean => CHANGES_THE_TREE.test(command);

function putsFilesInPlace({ program, args: [subcommand, ...args] }: RunAction): boolean {
  const has = (words: string): boolean => args.some((arg) => arg && listed(words, arg));
  if (program !== 'git')
    return changesTheTree(`${program} ${subcommand}`) || (program === 'svn' && subcommand === 'revert');
  // A new branch with no starting point keeps the files as they are.
  if (listed('checkout switch', subcommand ?? ''))
    return !(has('-b -B -c -C') && args.filter((arg) => arg?.[0] !== '-').length <= 1);
  if (subcommand === 'reset') return has('--hard --merge --keep');
  if (subcommand === 'restore') return !has('-S --staged') || has('-W --worktree');
  return (
    (changesTheTree(`git ${subcommand}`) || listed('submodule subtree bisect', subcommand ?? '')) &&
    !has('list show status foreach')
  );
}

/** Whether version control puts files in place that anyone may have written. */
export const bringsOthersWork = (actions: Action[]): boolean =>
  actions.some((action) => action.kind === 'run' && putsFilesInPlace(action));

export const uninstalls = ({ program, args }: RunAction, name: string): boolean =>
  listed('npm pnpm yarn bun', program) && listed('uninstall remove rm un r', args[0] ?? '') && args.includes(name);
