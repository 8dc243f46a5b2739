import { ancestors } from '../base/paths.js';
import { workspaceGlobs, workspacesByName, type Workspace } from '../catalog/workspaces.lazy.js';

const known = new Map<string, Workspace[]>();

/** The packages of the nearest workspace that holds `folder`, without its root. */
export function packagesAround(folder: string): Workspace[] {
  const root = ancestors(folder).find((above) => known.has(above) || workspaceGlobs(above).length > 0);
  if (root === undefined) return [];
  const packages = known.get(root) ?? [...workspacesByName(root).values()].filter((each) => each.folder !== root);
  known.set(root, packages);
  return packages;
}
