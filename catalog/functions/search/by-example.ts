import { catalogFunctions } from '../catalog-function.js';
import { openClaimedFile, type SourceTree } from '../claimed-file.js';
import { endsWith, nameParts } from '../outline.js';
import { parseFunctions } from '../source-file.js';
import type { Findings } from './by-name.js';
import { Catalog } from './catalog.js';
import { closestFunctions } from './closest.js';
import { foundAs } from './find.js';

/** The functions most like those of a file, or like its function `name`. `cause` completes a sentence that starts with the file. */
export async function findLike(
  tree: SourceTree,
  path: string,
  name: string | undefined,
  limit: number,
): Promise<Findings | { cause: string }> {
  const opened = openClaimedFile(tree, path);
  if (opened.file === undefined) return opened;
  const parsed = await parseFunctions(opened.file, opened.text);
  if (!parsed) return { cause: 'is in no language that can be searched' };
  const wanted = catalogFunctions(opened.file, parsed).filter((found) =>
    name ? endsWith(found.path, nameParts(name)) : !found.nested,
  );
  if (wanted.length === 0)
    return { cause: parsed.broken ? 'does not parse' : `declares no function${name ? ` ${name}` : ''}` };
  const { candidates, cutShort } = await closestFunctions(await Catalog.open(tree), wanted, limit);
  return { functions: candidates.map((found) => foundAs('like', found)), incomplete: cutShort, skipped: [] };
}
