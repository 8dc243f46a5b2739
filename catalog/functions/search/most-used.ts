import type { CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import { candidateOf, type Candidate } from './candidate.js';
import { Catalog, type CutShort } from './catalog.js';

export interface Workspace {
  /** Relative to the root. */
  folder: string;
  /** What others import it by, such as `@acme/core`. */
  name: string;
}

export interface UsedExport extends Candidate {
  /** The files outside its workspace that import it. */
  importers: number;
}

/** For each workspace's folder, the functions that other files import from it most, by its name. It reads the whole catalog. */
export async function mostUsedExports(
  tree: SourceTree,
  workspaces: Workspace[],
  limit: number,
): Promise<{ exports: Map<string, UsedExport[]>; cutShort?: CutShort }> {
  const catalog = await Catalog.open(tree);
  await catalog.readMissing({ names: [], texts: workspaces.map(({ name }) => name) });
  const deepestFirst = workspaces.toSorted((a, b) => b.folder.length - a.folder.length);
  const importers = new Map<string, number>();
  const declared = new Map<string, { folder: string; found: CatalogFunction }>();
  for (const segment of catalog.segments) {
    for (const [place, isCurrent] of segment.current.entries()) {
      const record = isCurrent ? segment.readRecord(place) : undefined;
      if (!record) continue;
      const home = deepestFirst.find(({ folder }) => record.file.startsWith(`${folder}/`));
      for (const { module, names } of record.imports) {
        const from = workspaces.find(({ name }) => module === name || module.startsWith(`${name}/`));
        for (const key of from && from !== home ? names.map((name) => `${from.folder} ${name}`) : [])
          importers.set(key, (importers.get(key) ?? 0) + 1);
      }
      for (let at = 0; home && at < record.count; at++) {
        const found = { ...record.functionAt(at), tokens: [] };
        if (found.exported && found.path.length === 1)
          declared.set(`${home.folder} ${found.path[0]}`, { folder: home.folder, found });
      }
    }
  }
  const exports = new Map(workspaces.map(({ folder }) => [folder, [] as UsedExport[]]));
  for (const [key, count] of [...importers].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))) {
    const { folder = '', found } = declared.get(key) ?? {};
    const list = exports.get(folder);
    if (found && list && list.length < limit) list.push({ ...candidateOf(found, 1), importers: count });
  }
  return { exports, cutShort: catalog.cutShort };
}
