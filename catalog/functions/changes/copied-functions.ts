import type { CatalogFunction } from '../catalog-function.js';
import { candidateOf, type Candidate } from '../search/candidate.js';
import type { CutShort } from '../search/catalog.js';
import { reachFrom, shareLanguage } from '../search/reach.js';
import { termOf } from '../terms/terms.js';
import { contains, type AddedFunction, type Additions } from './added-functions.js';

export interface Copy {
  added: AddedFunction;
  original: Candidate;
}

/** About three short statements. Smaller functions are often alike by chance. */
export const MIN_COPY_SIZE = 20;
const MAX_ORIGINALS = 10;

/** The added functions whose body the project has already, or which repeat each other. */
export function copiedFunctions({ added, catalog, cutShort }: Additions): { copies: Copy[]; cutShort?: CutShort } {
  const copies: Copy[] = [];
  if (!catalog) return { copies, cutShort };
  for (const [place, found] of added.entries()) {
    if (found.size < MIN_COPY_SIZE || copies.some((copy) => contains(copy.added, found))) continue;
    const isSame = ({ shape, file }: CatalogFunction): boolean =>
      shape === found.shape && shareLanguage(file, found.file);
    const originals = catalog.having(new Map([[termOf('shape', found.shape), 1]]), MAX_ORIGINALS).filter(isSame);
    const reach = originals.length > 1 ? reachFrom(catalog, found.file) : (): number => 0;
    const original = originals.sort((a, b) => reach(b) - reach(a))[0] ?? added.slice(0, place).find(isSame);
    if (original) copies.push({ added: found, original: candidateOf(original, 1, true) });
  }
  return { copies, cutShort: catalog.cutShort };
}
