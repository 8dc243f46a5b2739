import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { statOf } from './paths.js';

export interface Checkout {
  top: string;
  /** The git folder that all checkouts of the repository share. */
  commonDir: string;
  /** Git's name for a linked worktree. Undefined for the main checkout. */
  worktree?: string;
}

const pathIn = (file: string): string =>
  resolve(dirname(file), readFileSync(file, 'utf8').replace('gitdir:', '').trim());

/** The checkout that holds `folder`, found without running git. */
export function checkoutOf(folder: string): Checkout | undefined {
  let top = folder;
  while (!existsSync(`${top}/.git`)) {
    if (dirname(top) === top) return undefined;
    top = dirname(top);
  }
  const dotGit = join(top, '.git');
  try {
    if (!statOf(dotGit)?.isFile()) return { top, commonDir: dotGit };
    const gitDir = pathIn(dotGit);
    // A submodule has a .git file too, but no commondir.
    if (!existsSync(join(gitDir, 'commondir'))) return { top, commonDir: gitDir };
    return { top, commonDir: pathIn(join(gitDir, 'commondir')), worktree: basename(gitDir) };
  } catch {
    return undefined;
  }
}

/** For a folder in a linked git worktree, the same folder in the main checkout. */
export function inMainCheckout(folder: string): string | undefined {
  const checkout = checkoutOf(folder);
  return checkout?.worktree ? join(dirname(checkout.commonDir), relative(checkout.top, folder)) : undefined;
}

/** The repository's linked worktrees that still exist. */
export function linkedWorktrees({ commonDir }: Checkout): Checkout[] {
  const folder = join(commonDir, 'worktrees');
  return (statOf(folder)?.isDirectory() ? readdirSync(folder) : []).flatMap((worktree) => {
    const pointer = join(folder, worktree, 'gitdir');
    const dotGit = statOf(pointer)?.isFile() ? pathIn(pointer) : '';
    return statOf(dotGit) ? [{ top: dirname(dotGit), commonDir, worktree }] : [];
  });
}
