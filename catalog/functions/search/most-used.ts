import type { CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import { isSideFile } from '../languages.js';
import { candidateOf } from './candidate.js';
import { Catalog, type CutShort } from './catalog.js';
import { importsInTest, ImportCounts, type ImportedName, type Workspace } from './import-counts.js';
import { declarationFinder, type UsedExport } from './imported-declaration.js';

export type { UsedExport, Workspace };

/** Bounds the files that are parsed for one workspace. */
const MAX_NAMES_FOLLOWED = 60;
/** With fewer exports than this that other workspaces import, weaker signs of use count too. */
const FEW = 3;
const TOOLING = /(?:^|\/)(?:scripts?|bench(?:marks?)?|examples?)\/|\.config\.\w+$/;

/** One workspace's list. A type, a plain constant or one more name of a listed file says less, so it only fills a short list. */
class Shortlist {
  private readonly chosen: UsedExport[] = [];
  private readonly spare: UsedExport[] = [];

  constructor(
    private readonly folder: string,
    private readonly limit: number,
  ) {}

  get isShort(): boolean {
    return this.chosen.length < Math.min(FEW, this.limit);
  }

  async offer<Item>(
    items: Item[],
    perFile: number,
    find: (item: Item) => Promise<UsedExport | undefined>,
  ): Promise<void> {
    for (const item of items.slice(0, MAX_NAMES_FOLLOWED)) {
      if (this.chosen.length >= this.limit) return;
      const found = await find(item);
      if (!found || TOOLING.test(found.file.slice(this.folder.length))) continue;
      if ([...this.chosen, ...this.spare].some(({ file, name }) => file === found.file && name === found.name))
        continue;
      const isCrowded = this.chosen.filter(({ file }) => file === found.file).length >= perFile;
      (found.isType || isCrowded || /^[A-Z\d_]+$/.test(found.name) ? this.spare : this.chosen).push(found);
    }
  }

  get exports(): UsedExport[] {
    const all = [...this.chosen, ...this.spare.toSorted((a, b) => Number(a.isType) - Number(b.isType))];
    return all.slice(0, Math.max(this.chosen.length, Math.min(FEW, this.limit)));
  }
}

/** Where nothing is imported, those nearest to the workspace's top are likeliest to be meant for use. */
const offeredBy = (folder: string, functions: Map<string, CatalogFunction[]>): CatalogFunction[] =>
  [...functions.keys()]
    .filter((file) => file.startsWith(`${folder}/`))
    .sort((a, b) => a.split('/').length - b.split('/').length || (a < b ? -1 : 1))
    .flatMap((file) => functions.get(file) ?? [])
    .filter(({ path }) => path[0] !== 'default');

/**
 * For the folder of each workspace, or each of `wanted`, the functions, classes and constants that other workspaces import
 * most. An application, which nothing imports, gets those that its own files import most. It reads the whole catalog.
 */
export async function mostUsedExports(
  tree: SourceTree,
  workspaces: Workspace[],
  limit: number,
  wanted: string[] = workspaces.map(({ folder }) => folder),
): Promise<{ exports: Map<string, UsedExport[]>; cutShort?: CutShort }> {
  const catalog = await Catalog.open(tree);
  await catalog.readMissing({ names: [], texts: workspaces.map(({ name }) => name).filter(Boolean) });
  const [inCode, inTests] = [new ImportCounts(workspaces), new ImportCounts(workspaces)];
  const functions = new Map<string, CatalogFunction[]>();
  for (const segment of catalog.segments) {
    for (const [place, isCurrent] of segment.current.entries()) {
      const record = isCurrent ? segment.readRecord(place) : undefined;
      if (!record) continue;
      if (isSideFile(record.file)) inTests.add(record.file, importsInTest(`${tree.root}/${record.file}`));
      else inCode.add(record.file, record.imports);
      const all = Array.from({ length: record.count }, (_, at) => ({ ...record.functionAt(at), tokens: [] }));
      functions.set(
        record.file,
        all.filter(({ exported, path }) => exported && path.length === 1),
      );
    }
  }
  const finder = declarationFinder(tree, functions);
  const exports = new Map<string, UsedExport[]>();
  for (const folder of wanted) {
    const find = (name: ImportedName): Promise<UsedExport | undefined> => finder(folder, name);
    const list = new Shortlist(folder, limit);
    await list.offer(inCode.fromOutside(folder), 2, find);
    if (list.isShort) await list.offer(inTests.fromOutside(folder), limit, find);
    if (list.isShort) await list.offer(inCode.fromInside(folder), 1, find);
    if (list.isShort) await list.offer(inTests.fromInside(folder), 2, find);
    if (list.isShort)
      await list.offer(offeredBy(folder, functions), 2, async (found) => ({
        ...candidateOf(found, 1),
        importers: 0,
        isType: false,
      }));
    exports.set(folder, list.exports);
  }
  return { exports, cutShort: catalog.cutShort };
}
