import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestors, joinPath, portablePath, realPath, statOf } from '../../base/paths.js';
import { projectRootOf } from '../../state/project-root.js';
import { loadPolicy } from '../../engine/policy/load-policy.js';
import { projectSource, userPlace, userSource } from '../../engine/policy/source.js';
import { builtIns } from '../../hosts/built-ins.js';
import { launcherPath } from '../../hosts/settings/registration.js';
import type { Policy, PolicySource } from '../../engine/policy/policy.js';
import { CONFIG_NAME, DEFAULT_STATE_DIR } from '../../state/locations.js';
import { UsageError } from '../command.js';

export const USER_FLAG = { user: { help: 'use the personal policy, not the project' } } as const;

export const workingFolder = (): string => realPath(portablePath(process.cwd()));

/** A file that ships with the package. */
export function packageFile(name: string): string {
  let folder = __dirname;
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return join(folder, name);
}

const hasLauncher = (source: PolicySource): boolean => existsSync(launcherPath(source));

/** Where the policy is that governs `folder`, or with `user` the personal one. */
export function requireSource({ user }: { user?: boolean } = {}, folder: string = workingFolder()): PolicySource {
  const root = projectRootOf(folder);
  const source = user ? userSource(root ?? folder) : root && projectSource(root);
  if (source) return source;
  // Hooks whose policy is gone must still be looked at, switched off and taken out.
  const orphan = user ? userPlace(folder) : ancestors(folder).map(projectSource).find(hasLauncher);
  if (orphan && hasLauncher(orphan)) return orphan;
  if (user) throw new UsageError('There is no personal policy. Run: preflight init --user');
  const personal = userSource(folder) ? '\nFor your personal policy, add --user.' : '';
  throw new UsageError(`There is no ${CONFIG_NAME} in ${folder} or above it. Run: preflight init${personal}`);
}

/** The policy in force, as a hook sees it: with a `fault` if the config file is broken. */
export const requirePolicy = (flags: { user?: boolean } = {}, folder?: string): Promise<Policy> =>
  loadPolicy(requireSource(flags, folder), { builtIns });

/** Searching needs no policy: without one, the repository or else the working folder is the project. */
export async function treeToSearch(): Promise<{ root: string; stateDir: string }> {
  const folder = workingFolder();
  if (projectRootOf(folder)) return requirePolicy();
  const root = ancestors(folder).find((above) => statOf(joinPath(above, '.git'))) ?? folder;
  return { root, stateDir: joinPath(root, DEFAULT_STATE_DIR) };
}
