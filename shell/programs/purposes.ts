import type { RunAction } from '../../engine/contract/actions.js';
import { listed } from './tables.js';

// What some commands are for, where the analysis can't name the files that they change.

const CHANGES_THE_TREE =
  /^(git (checkout|switch|reset|stash|merge|rebase|pull|cherry-pick|revert|am|clone)|svn (checkout|update|switch|merge|patch))$/;

/** `command` is a program and its subcommand, as in the `detail` of an unknown action. */
export const changesTheTree = (command: string): boolean => CHANGES_THE_TREE.test(command);

export const uninstalls = ({ program, args }: RunAction, name: string): boolean =>
  listed('npm pnpm yarn bun', program) && listed('uninstall remove rm un r', args[0] ?? '') && args.includes(name);
