import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { inMainCheckout } from '../../base/worktree.js';

// The launcher carries this file.

const PACKAGE_ENTRY = 'node_modules/preflight-gate/dist/hook.cjs';

function packageAbove(folder: string | undefined): string | undefined {
  if (folder === undefined) return undefined;
  if (existsSync(`${folder}/${PACKAGE_ENTRY}`)) return `${folder}/${PACKAGE_ENTRY}`;
  return dirname(folder) === folder ? undefined : packageAbove(dirname(folder));
}

/** The project of the launcher in `folder`, and the package's hook. A worktree without one uses its main checkout's. */
export function findPackage(folder: string): { root?: string; entry?: string } {
  // The personal launcher lives in the user's config folder, with its own copy of the package.
  const root = basename(folder) === '.preflight' ? dirname(folder) : undefined;
  return { root, entry: packageAbove(root ?? folder) ?? packageAbove(root && inMainCheckout(root)) };
}
