import { catalogFunctions, type CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import type { ParsedFile, ParsedFunction } from '../parsed-function.js';
import { parseFunctions, parsesInTime } from '../source-file.js';
import { fileTitle } from '../terms/words.js';
import { alikeTo, leadTo } from './by-likeness.js';
import { candidateOf, type Candidate } from './candidate.js';
import { Catalog, type CutShort } from './catalog.js';
import { REACH_BONUS, reachFrom } from './reach.js';

export interface Closest {
  /** Best first. */
  candidates: Candidate[];
  cutShort?: CutShort;
}

const MAX_COMPARED = 8;
/** A sibling won't do in place of a function, but it is worth a look. */
const SHARE_AGAINST = 0.4;

/** The functions most like any of `wanted`, which are of one file, and none of those themselves. */
export async function closestFunctions(catalog: Catalog, wanted: CatalogFunction[], limit: number): Promise<Closest> {
  const { tree } = catalog;
  await catalog.readMissing(leadTo(wanted));
  const reach = reachFrom(catalog, wanted[0]?.file);
  const isWanted = (found: CatalogFunction): boolean =>
    wanted.some(({ file, path }) => file === found.file && path.join() === found.path.join());
  const all = wanted.flatMap((each) =>
    (tree.timeLeft() > 0 ? alikeTo(catalog, each, 30 + 2 * limit) : [])
      .filter(({ found }) => !isWanted(found))
      .map(({ found, ...alike }) =>
        candidateOf(
          found,
          alike.for - SHARE_AGAINST * alike.against + REACH_BONUS * reach(found),
          found.shape === each.shape,
        ),
      ),
  );
  const best = new Map<string, Candidate>();
  for (const each of all.sort((a, b) => b.score - a.score))
    if (best.size < limit && !best.has(`${each.file} ${each.name}`)) best.set(`${each.file} ${each.name}`, each);
  return { candidates: [...best.values()], cutShort: tree.timeLeft() > 0 ? catalog.cutShort : 'time' };
}

/** Text that declares no function, such as a few edited lines, as if it were one named after its file. */
function asFunction(file: string, text: string): ParsedFunction {
  const names = text.match(/[A-Za-z_$][\w$]{2,}/g) ?? [];
  const path = [fileTitle(file)];
  const flags = { exported: false, nested: false, dictated: false };
  const tokens = names.map((name) => ({ kind: 'outer' as const, text: name }));
  return { path, line: 1, endLine: 1, signature: '', comment: '', parameters: [], tokens, ...flags };
}

/**
 * The functions closest to `text`, which is about to be written to `file`, however far they are. It may be a fragment.
 * Given the `timeLeft` that `hintsFor` got as `call`, it uses the same catalog.
 */
export async function closestTo(
  tree: SourceTree,
  text: string,
  file: string,
  limit: number = 3,
  call: object = {},
): Promise<Closest> {
  if (!parsesInTime(text, tree.timeLeft, 'catalog')) return { candidates: [], cutShort: 'time' };
  const declared = (await parseFunctions(file, text))?.functions.filter(({ nested }) => !nested) ?? [];
  const functions = declared.length > 0 ? declared.slice(0, MAX_COMPARED) : [asFunction(file, text)];
  const parsed: ParsedFile = { functions, imports: [], broken: false };
  return closestFunctions(await Catalog.shared(call, tree), catalogFunctions(file, parsed), limit);
}
