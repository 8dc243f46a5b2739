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

/** The personal policy as it applies in `root`, if there is one. */
export function userSource(root: string): PolicySource | undefined {
  const folder = userFolder();
  if (!folder || !existsSync(`${folder}/config.json`)) return undefined;
  const real = realPath(portablePath(folder));
  return { scope: 'user', root, configFile: `${real}/config.json`, folder: real };
}

/** Where a path in the config points, for keys that are relative to the config file. */
export const besideConfig = (source: PolicySource, path: string): string =>
  resolvePath(parentFolder(source.configFile), path);
