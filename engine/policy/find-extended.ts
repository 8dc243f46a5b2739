import { createRequire } from 'node:module';
import {
  ancestors,
  isAbsolutePath,
  joinPath,
  parentFolder,
  portablePath,
  realPath,
  resolvePath,
  statOf,
} from '../../base/paths.js';
import { readText } from '../../base/text.js';
import { inMainCheckout } from '../../base/worktree.js';
import { CONFIG_NAME } from '../../state/locations.js';
import { MAX_CONFIG_BYTES } from './source.js';

/** `cause` completes a sentence that starts with the name. */
export type Extended = { path: string; text: string } | { cause: string };

/** Finds what `name` means in the `extends` of the policy at `from`. One that reads from git gives an earlier policy. */
export type FindExtended = (name: string, from: string) => Extended;

/** The files that a path in `extends` may mean. */
export const policyFiles = (path: string): string[] => [path, `${path}.json`, joinPath(path, CONFIG_NAME)];

const policyAt = (path: string): string | undefined => policyFiles(path).find((file) => statOf(file)?.isFile());

/** A package may also point to its policy with `main` or `exports`. */
function exportedPolicy(name: string, folder: string): string | undefined {
  try {
    const path = createRequire(joinPath(folder, CONFIG_NAME)).resolve(name);
    return /\.jsonc?$/.test(path) ? portablePath(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Links stay unresolved, so that reading the path again notices another version of the package. */
function inPackage(name: string, folder: string): string | undefined {
  const main = inMainCheckout(folder);
  const starts = [realPath(folder), ...(main ? [portablePath(main)] : [])];
  for (const above of starts.flatMap(ancestors)) {
    const found = policyAt(joinPath(above, `node_modules/${name}`));
    if (found) return found;
  }
  return starts.map((start) => exportedPolicy(name, start)).find(Boolean);
}

export const findOnDisk: FindExtended = (written, from) => {
  const [name, folder] = [written.trim().replaceAll('\\', '/'), parentFolder(from)];
  const beside = resolvePath(folder, name);
  const isPath = /^[.~]/.test(name) || isAbsolutePath(name);
  // A file beside the policy must not be able to take a package's place.
  const path = isPath
    ? policyAt(beside)
    : (inPackage(name, folder) ?? (/\.jsonc?$/.test(name) ? policyAt(beside) : undefined));
  if (path === undefined) {
    const noPackage = `is no installed package that holds a policy. Install the dependencies, or write ./${name} for a file`;
    return { cause: isPath ? 'does not exist' : noPackage };
  }
  const file = readText(path, MAX_CONFIG_BYTES);
  return file.problem ? { cause: file.cause } : { path, text: file.text };
};
