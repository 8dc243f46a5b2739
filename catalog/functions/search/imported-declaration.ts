import type { CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import { isSideFile } from '../languages.js';
import { followReExports, moduleCache } from '../re-exports.js';
import { readSource } from '../source-file.js';
import { candidateOf, firstSentence, type Candidate } from './candidate.js';
import type { ImportedName } from './import-counts.js';

export interface UsedExport extends Pick<Candidate, 'file' | 'name' | 'summary'> {
  /** The files that import it. */
  importers: number;
  isType: boolean;
}

/** The text of the block comment that ends right above `line`. */
function commentAbove(lines: string[], line: number): string {
  const above = lines
    .slice(Math.max(0, line - 40), line - 1)
    .join('\n')
    .trimEnd();
  const start = above.lastIndexOf('/**');
  if (start < 0 || above.indexOf('*/', start) !== above.length - 2) return '';
  const text = above
    .slice(start + 3, -2)
    .replace(/^[^\S\n]*\*/gm, '')
    .trim();
  return (text.split(/\n\s*\n|(?:^|\n)\s*@/)[0] ?? '').replace(/\s+/g, ' ');
}

/** Follows an import to its declaration, if that is in the workspace's own code. `functions` holds each file's exported ones. */
export function declarationFinder(
  tree: SourceTree,
  functions: Map<string, CatalogFunction[]>,
): (folder: string, imported: ImportedName) => Promise<UsedExport | undefined> {
  const modules = moduleCache(tree.root);
  return async (folder, { name, file, module, importers }) => {
    const links = [name, 'default'].map((target) => ({ path: [name], module, target: [target] }));
    const trail = await followReExports({ ...tree, symbols: true }, `${tree.root}/${file}`, links, [name], modules);
    const { found } = trail;
    if (!found?.file.startsWith(`${folder}/`) || isSideFile(found.file.slice(folder.length + 1))) return undefined;
    const text = readSource(`${tree.root}/${found.file}`).text ?? '';
    const byDefault = /^export default (?:(?:async )?function |class )?([\w$]+)/m.exec(text)?.[1];
    const own = found.name === 'default' ? (byDefault ?? name) : found.name;
    const known = functions.get(found.file)?.find(({ path }) => path[0] === own);
    if (known) return { ...candidateOf(known, 1), importers, isType: false };
    const lines = text.split('\n');
    const declares = (keywords: string): boolean =>
      lines.some(
        (text) => new RegExp(`^(?:export )?(?:default |abstract )?(?:${keywords}) ([\\w$]+)`).exec(text)?.[1] === own,
      );
    const isValue = declares('const|class|enum|function');
    const summary = firstSentence(commentAbove(lines, found.line));
    return {
      file: found.file,
      name: isValue ? own : found.name,
      summary,
      importers,
      isType: !isValue && declares('type|interface'),
    };
  };
}
