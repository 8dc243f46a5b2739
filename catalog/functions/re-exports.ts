import { projectFile, type SourceTree } from './claimed-file.js';
import { moduleFinder } from './modules/module-finder.js';
import { bestNamed, claimName, startsWith, type ReExport } from './outline.js';
import { outlineSource, parsesInTime, readSource } from './source-file.js';

const MAX_HOPS = 32;
// A true claim through an ordinary barrel must hold even when there is no time for hints.
const CHARACTERS_WITHOUT_TIME = 400_000;

export interface Trail {
  /** The file that declares it, and its name and lines there. */
  found?: { file: string; name: string; line: number; endLine: number };
  /** Why a module on the way could not be looked into. */
  obstacle?: string;
}

/** For following many names through the same barrels. */
interface ModuleCache {
  findModule: ReturnType<typeof moduleFinder>;
  outlines: Map<string, Awaited<ReturnType<typeof outlineSource>>>;
}

export const moduleCache = (root: string): ModuleCache => ({ findModule: moduleFinder(root), outlines: new Map() });

const mayOffer = (text: string, [first = '']: string[]): boolean =>
  first === 'default' || text.includes(first) || /export\s*(?:type\s*)?\*|require\s*\(/.test(text);

/** Whether the module at `start` passes on a function (with `symbols`, any symbol) called `name` from another file. */
export async function followReExports(
  tree: SourceTree & { symbols?: boolean },
  start: string,
  links: ReExport[],
  name: string[],
  { findModule, outlines }: ModuleCache = moduleCache(tree.root),
): Promise<Trail> {
  const seen = new Set<string>();
  const queue = [{ path: start, links, name, hops: 0, typeOnly: false }];
  let characters = 0;
  let obstacle: string | undefined;
  for (const from of queue) {
    for (const link of from.links) {
      if (!startsWith(from.name, link.path) || (link.path.length === 0 && from.name[0] === 'default')) continue;
      const typeOnly = from.typeOnly || link.typeOnly === true;
      if (typeOnly && !tree.symbols) continue;
      const rest = [...link.target, ...from.name.slice(link.path.length)];
      const wanted = rest.length > 0 ? rest : ['default'];
      const path = await findModule(from.path, link.module);
      const file = path && projectFile(tree, path).file;
      if (!path || !file) {
        if (link.path.length > 0) obstacle ??= `it comes from "${link.module}", which is no source file of the project`;
        continue;
      }
      const key = `${path}\0${wanted.join('.')}\0${typeOnly}`;
      if (seen.has(key) || from.hops >= MAX_HOPS) continue;
      seen.add(key);
      const source = readSource(path);
      const { text = '' } = source;
      if (!source.problem && !mayOffer(text, wanted)) continue;
      characters += text.length;
      if (characters > CHARACTERS_WITHOUT_TIME && !parsesInTime(text, tree.timeLeft)) {
        return { obstacle: 'there was no time to follow all its re-exports' };
      }
      const next = outlines.get(path) ?? (await outlineSource(path, source));
      outlines.set(path, next);
      const { functions = [], symbols = [] } = next.outline ?? {};
      const offered = [...(typeOnly ? [] : functions), ...(tree.symbols ? symbols : [])];
      const declared = bestNamed(
        offered.filter(({ exported }) => exported),
        wanted,
      );
      if (declared)
        return { found: { file, name: claimName(declared), line: declared.line, endLine: declared.endLine } };
      if (next.outline)
        queue.push({ path, links: next.outline.reExports, name: wanted, hops: from.hops + 1, typeOnly });
      else obstacle ??= `it re-exports ${file}, which ${next.cause}`;
    }
  }
  return { obstacle };
}
