import type { CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { alikeTo } from '../search/by-likeness.js';
import { candidateOf, type Candidate } from '../search/candidate.js';
import type { CutShort } from '../search/catalog.js';
import { reachFrom } from '../search/reach.js';
import type { AddedFunction, Additions } from './added-functions.js';
import { MIN_COPY_SIZE } from './copied-functions.js';

export type Sensitivity = 'low' | 'normal' | 'high';

export interface Resemblance {
  added: AddedFunction;
  /** One to three, best first. */
  candidates: Candidate[];
}

const SPEAK_ABOVE: Record<Sensitivity, number> = { low: 0.55, normal: 0.42, high: 0.33 };
const MAX_CANDIDATES = 3;

const calls = (caller: CatalogFunction, callee: CatalogFunction): boolean =>
  caller.tokens.some(({ kind, text }) => text === ownName(callee) && kind === (callee.path[1] ? 'member' : 'outer'));

/** The added functions that the project may have already, in other words. */
export function similarFunctions(
  { added, catalog, cutShort }: Additions,
  sensitivity: Sensitivity,
  timeLeft: (() => number) | undefined = catalog?.tree.timeLeft,
): { findings: Resemblance[]; cutShort?: CutShort } {
  const findings: Resemblance[] = [];
  if (!catalog) return { findings, cutShort };
  for (const wanted of added.filter(({ dictated, closure }) => !dictated && !closure)) {
    if (timeLeft && timeLeft() <= 0) return { findings, cutShort: 'time' };
    const alike = alikeTo(catalog, wanted).filter(
      ({ found, score }) =>
        score > SPEAK_ABOVE[sensitivity] && !found.closure && !calls(wanted, found) && !calls(found, wanted),
    );
    if (alike.length === 0) continue;
    const reach = reachFrom(catalog, wanted.file);
    const candidates = alike
      .map(({ found, score }) =>
        candidateOf(found, score + 0.1 * reach(found), found.shape === wanted.shape && found.size >= MIN_COPY_SIZE),
      )
      .sort((a, b) => b.score - a.score);
    findings.push({ added: wanted, candidates: candidates.slice(0, MAX_CANDIDATES) });
  }
  return { findings, cutShort: catalog.cutShort };
}
