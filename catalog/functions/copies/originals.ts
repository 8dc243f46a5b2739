import { joinPath, relativeTo } from '../../../base/paths.js';
import type { SourceTree } from '../claimed-file.js';
import { isSideFile } from '../languages.js';
import { openIndex } from '../search-index/open-index.js';
import { foldersToSearch } from '../search/grep.js';
import type { FunctionShape } from '../syntax/shape.js';
import { candidateFinder, type FileTest } from './candidate-files.js';
import { shapesInTime } from './shapes-in-time.js';

export type PlacedFunction = FunctionShape & { file: string };
type ByShape = Map<string, PlacedFunction>;

/** For each shape of `wanted`, a function on disk that has it, as far as time allows. */
export async function findOriginals(tree: SourceTree, wanted: PlacedFunction[], isLeftOut: FileTest): Promise<ByShape> {
  const originals: ByShape = new Map();
  if (wanted.length === 0) return originals;
  const seen = new Set<string>();
  const admit = (file: string): boolean =>
    !seen.has(file) &&
    !isSideFile(file) &&
    !isLeftOut(file) &&
    relativeTo(tree.stateDir, joinPath(tree.root, file)) === undefined;
  const findCandidates = candidateFinder(tree, admit, await openIndex(tree, 'words'));
  let open = wanted;
  for (const folder of foldersToSearch(tree.root, wanted[0]?.file)) {
    if (open.length === 0) break;
    for (const [file, text] of await findCandidates(folder, open)) {
      if (open.length === 0) break;
      seen.add(file);
      for (const found of (await shapesInTime(file, text, tree.timeLeft)) ?? []) {
        if (!originals.has(found.shape) && open.some(({ shape }) => shape === found.shape))
          originals.set(found.shape, { ...found, file });
      }
      open = open.filter(({ shape }) => !originals.has(shape));
    }
  }
  return originals;
}
