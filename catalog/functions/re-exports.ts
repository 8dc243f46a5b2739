import { parentFolder, realPath, resolvePath, statOf } from '../paths.js';
import { projectFile, type SourceTree } from './claimed-file.js';
import { EXTENSIONS } from './languages.js';
import { endsWith, startsWith, type Outline } from './outline.js';
import { outlineSource, readSource } from './source-file.js';

const MAX_HOPS = 32;
// A true claim through an ordinary barrel must hold even when there is no time for hints.
const MODULES_WITHOUT_TIME = 50;
const MAY_PASS_ON = /export\s*\*|require\s*\(/;

export interface Trail {
  found: boolean;
  /** Why a module on the way could not be looked into. */
  obstacle?: string;
}

/** The file that a relative specifier means. TypeScript lets `./a.js` stand for `a.ts`. */
function resolveModule(importer: string, specifier: string): string | undefined {
  const base = resolvePath(parentFolder(importer), specifier);
  const typed = /\.[cm]?jsx?$/.test(base) ? [base.replace(/js(x?)$/, 'ts$1'), base.replace(/js$/, 'tsx')] : [];
  const completed = [`${base}.`, `${base}/index.`].flatMap((stem) => EXTENSIONS.script.map((extension) => stem + extension));
  const path = [...typed, base, ...completed].find((candidate) => statOf(candidate)?.isFile());
  return path && realPath(path);
}

/** Whether the module at `start` passes on a function called `name` from another file of the project. */
export async function followReExports(tree: SourceTree, start: string, outline: Outline, name: string[]): Promise<Trail> {
  const seen = new Set<string>();
  const queue = [{ path: start, outline, name, hops: 0 }];
  let obstacle: string | undefined;
  for (const from of queue) {
    for (const link of from.outline.reExports) {
      if (!startsWith(from.name, link.path) || (link.path.length === 0 && from.name[0] === 'default')) continue;
      const rest = [...link.target, ...from.name.slice(link.path.length)];
      const wanted = rest.length > 0 ? rest : ['default'];
      const path = /^\.\.?(?:\/|$)/.test(link.module) ? resolveModule(from.path, link.module) : undefined;
      const file = path && projectFile(tree, path).file;
      if (!path || !file) {
        if (link.path.length > 0) obstacle ??= `it comes from "${link.module}", which is no relative path to a file of the project`;
        continue;
      }
      const key = `${path}\0${wanted.join('.')}`;
      if (seen.has(key) || from.hops >= MAX_HOPS) continue;
      seen.add(key);
      if (seen.size > MODULES_WITHOUT_TIME && tree.timeLeft() <= 0) return { found: false, obstacle: 'there was no time to follow all its re-exports' };
      const source = readSource(path);
      const mayHold = source.text === undefined || wanted[0] === 'default' || source.text.includes(wanted[0] ?? '') || MAY_PASS_ON.test(source.text);
      if (!mayHold) continue;
      const next = source.problem ? { outline: undefined, cause: source.cause } : await outlineSource(path, source.text);
      if (!next.outline) obstacle ??= `it re-exports ${file}, which ${next.cause}`;
      else if (next.outline.functions.some((found) => found.exported && endsWith(found.path, wanted))) return { found: true };
      else queue.push({ path, outline: next.outline, name: wanted, hops: from.hops + 1 });
    }
  }
  return { found: false, obstacle };
}
