import { baseName, parentFolder, realPath, relativeTo, resolvePath, statOf } from '../../base/paths.js';
import { clip } from '../../base/text.js';
import { mentionsIn } from './mentions.js';
import type { Watch } from './rule-index.js';
import { readRuleText, type RuleText } from './rule-text.js';
import type { RuleFile } from './rule.js';

/** As in Claude Code. */
const MAX_HOPS = 4;
const MAX_IMPORTS = 100;
/** Tells an import whose file is gone from `@scope/package`, the alias `@/lib` and `@someone`. */
const MEANT_AS_FILE = /^(\.{1,2}|~)\/|\.(md|mdc|mdx|markdown|txt|rst)$/i;

export interface Imports {
  /** The file says nothing of its own. */
  isPointer: boolean;
  /** In the order that a reader meets them. */
  files: RuleFile[];
  watched: Watch[];
  /** Each completes a sentence that starts with the importing file's name. */
  faults: string[];
}

/**
 * What a file imports, directly or not, without ever leaving the project. Where its format has no imports, they count
 * only if the file holds nothing else.
 */
export function followImports(root: string, start: RuleText, formatHasImports: boolean): Imports {
  const result: Imports = { isPointer: false, files: [], watched: [], faults: [] };
  const seen = new Set([realPath(`${root}/${start.found.file}`)]);

  function importsOf({ found: { file }, body }: RuleText): { paths: Map<string, string>; isPointer: boolean } {
    const folder = parentFolder(realPath(`${root}/${file}`));
    const mentions = mentionsIn(body);
    const paths = new Map<string, string>();
    for (const written of mentions.paths) {
      const path = resolvePath(folder, written.replaceAll('\\', '/'));
      if (MEANT_AS_FILE.test(written) || statOf(path)?.isFile()) paths.set(written, path);
    }
    const isPointer = mentions.standAlone && paths.size > 0 && paths.size === mentions.paths.length;
    return { paths: formatHasImports || isPointer ? paths : new Map(), isPointer };
  }

  /** Returns why the import is not followed, if that is a fault. */
  function follow(path: string, hops: number): string | undefined {
    const real = realPath(path);
    const file = relativeTo(root, real);
    const named = relativeTo(root, path);
    if (file === undefined) return 'is outside the project';
    // A file of secrets is named to warn against it.
    if (seen.has(real) || statOf(real)?.isDirectory() || baseName(real).startsWith('.env')) return undefined;
    if (hops > MAX_HOPS) return `is more than ${MAX_HOPS} imports away`;
    if (seen.size > MAX_IMPORTS) return `is past the limit of ${MAX_IMPORTS} imports`;
    seen.add(real);
    const text = readRuleText(root, file);
    // By the name that was written, so that a link that is pointed elsewhere shows.
    result.watched.push({ file: named ?? file, was: text.found.was });
    if (text.read.problem) return text.read.cause;
    const { paths, isPointer } = importsOf(text);
    if (text.found.content && !isPointer) result.files.push(text.found);
    followAll(paths, hops + 1, ` through ${file}`);
    return undefined;
  }

  function followAll(paths: Map<string, string>, hops: number, through: string): void {
    for (const [written, path] of paths) {
      const cause = follow(path, hops);
      if (cause) result.faults.push(`imports ${clip(written)}${through}, which ${cause}`);
    }
  }

  const { paths, isPointer } = importsOf(start);
  followAll(paths, 1, '');
  if (isPointer && result.files.length + result.faults.length === 0)
    result.faults.push('holds only imports, which go round in a loop or lead to no text');
  return { ...result, isPointer };
}
