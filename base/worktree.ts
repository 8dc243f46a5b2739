import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

/** For a folder in a linked git worktree, the same folder in the main checkout. */
export function inMainCheckout(folder: string): string | undefined {
  let top = folder;
  while (!existsSync(join(top, '.git'))) {
    if (dirname(top) === top) return undefined;
    top = dirname(top);
  }
  try {
    const gitDir = resolve(top, readFileSync(join(top, '.git'), 'utf8').replace('gitdir:', '').trim());
    const commonDir = resolve(gitDir, readFileSync(join(gitDir, 'commondir'), 'utf8').trim());
    return join(dirname(commonDir), relative(top, folder));
  } catch {
    // .git is a folder, or belongs to a submodule.
    return undefined;
  }
}
