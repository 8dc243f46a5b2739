import { existsSync } from 'node:fs';
import { CONFIG_NAME } from './locations.js';
import { ancestors, joinPath } from '../base/paths.js';

/** The nearest folder, `path` included, that holds a policy. One that a dependency ships, as our presets do, is none. */
export const projectRootOf = (path: string): string | undefined =>
  ancestors(path).find((folder) => !folder.includes('/node_modules/') && existsSync(joinPath(folder, CONFIG_NAME)));

/** The workspace package that holds `file`: the nearest folder below the root with a package.json. Both are relative. */
export function packageOf(root: string, file: string): string | undefined {
  for (let end = file.length; end > 0; end = file.lastIndexOf('/', end - 1)) {
    if (existsSync(`${root}/${file.slice(0, end)}/package.json`)) return file.slice(0, end);
  }
  return undefined;
}
