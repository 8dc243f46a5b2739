import { parentFolder, realPath, resolvePath } from '../../../base/paths.js';
import type { Resolve } from './package-resolver.js';
import { moduleFile } from './source-paths.js';

async function loadResolver(root: string): Promise<Resolve> {
  const { workspacesByName } = await import('../../workspaces.lazy.js');
  return (await import('../parser.lazy.js')).packageResolver(root, workspacesByName(root));
}

/** Finds the file that an import means, with links resolved. Workspaces are only listed once a specifier isn't relative. */
export function moduleFinder(root: string): (importer: string, specifier: string) => Promise<string | undefined> {
  let resolve: Resolve | undefined;
  return async (importer, specifier) => {
    const path = /^\.\.?(?:\/|$)/.test(specifier)
      ? moduleFile(resolvePath(parentFolder(importer), specifier))
      : (resolve ??= await loadResolver(realPath(root)))(importer, specifier);
    return path && realPath(path);
  };
}
