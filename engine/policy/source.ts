import { existsSync } from 'node:fs';
import { joinPath, parentFolder, portablePath, realPath, resolvePath } from '../../base/paths.js';
import { MIB } from '../../base/text.js';
import { CONFIG_NAME, userFolder } from '../../state/locations.js';
import type { PolicySource } from './policy.js';

export const MAX_CONFIG_BYTES = 4 * MIB;

export const projectSource = (root: string): PolicySource => ({
  scope: 'project',
  root,
  configFile: joinPath(root, CONFIG_NAME),
  folder: joinPath(root, '.preflight'),
});

/** Where the personal policy is or would be, as it applies in `root`. Undefined without a home folder. */
export function userPlace(root: string): PolicySource | undefined {
  const folder = userFolder();
  const real = folder && realPath(portablePath(folder));
  return real ? { scope: 'user', root, configFile: `${real}/config.json`, folder: real } : undefined;
}

/** The personal policy as it applies in `root`, if there is one. */
export function userSource(root: string): PolicySource | undefined {
  const folder = userFolder();
  return folder && existsSync(`${folder}/config.json`) ? userPlace(root) : undefined;
}

/** Where a path in the config points, for keys that are relative to the config file. */
export const besideConfig = (source: PolicySource, path: string): string =>
  resolvePath(parentFolder(source.configFile), path);
