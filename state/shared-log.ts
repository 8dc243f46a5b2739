import { basename, dirname, join, relative } from 'node:path';
import { checkoutOf, linkedWorktrees, type Checkout } from '../base/worktree.js';

// A repository has one log, in its main checkout, so that removing a worktree loses nothing.

export interface LogHome {
  stateDir: string;
  /** Set for a linked worktree's own state folder. */
  worktree?: string;
}

/** A bare repository has no main checkout, so a folder inside it stands in. */
const mainTop = ({ commonDir }: Checkout): string =>
  basename(commonDir) === '.git' ? dirname(commonDir) : join(commonDir, 'preflight');

/** The state folder whose log takes the records of `stateDir`, and the worktree that they then come from. */
export function sharedLog(stateDir: string): { stateDir: string; checkout?: string } {
  const own = checkoutOf(stateDir);
  return own?.worktree
    ? { stateDir: join(mainTop(own), relative(own.top, stateDir)), checkout: own.worktree }
    : { stateDir };
}

/** The shared state folder, then each worktree's own, which may hold an older log. */
export function logHomes(stateDir: string): LogHome[] {
  const own = checkoutOf(stateDir);
  if (!own) return [{ stateDir }];
  // Git doesn't know where a worktree is that was moved by hand.
  const others = linkedWorktrees(own).filter(({ worktree }) => worktree !== own.worktree);
  const linked = [...(own.worktree ? [own] : []), ...others];
  const shared = sharedLog(stateDir).stateDir;
  // A submodule's worktrees can't tell where its main checkout is.
  const standIn = own.worktree || others.length === 0 ? shared : join(mainTop(own), relative(own.top, stateDir));
  return [
    { stateDir: shared },
    ...(basename(own.commonDir) === '.git' || standIn === shared ? [] : [{ stateDir: standIn, worktree: '.' }]),
    ...linked.map(({ top, worktree }) => ({ stateDir: join(top, relative(own.top, stateDir)), worktree })),
  ];
}

/** The same in every worktree of a repository. */
export function projectName(root: string): string {
  const own = checkoutOf(root);
  if (!own?.worktree || relative(own.top, root) !== '') return basename(root);
  const name = basename(own.commonDir);
  return name.startsWith('.') ? basename(dirname(own.commonDir)) : name.replace(/\.git$/, '');
}
