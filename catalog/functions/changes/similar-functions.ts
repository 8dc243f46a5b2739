import { isSelf, type CatalogFunction } from '../catalog-function.js';
import { claimName, ownName } from '../outline.js';
import { alikeTo, type Alike } from '../search/by-likeness.js';
import { candidateOf, type Candidate } from '../search/candidate.js';
import type { Catalog, CutShort } from '../search/catalog.js';
import { REACH_BONUS, reachFrom } from '../search/reach.js';
import { unoptimised } from '../unoptimised.js';
import { contains, type AddedFunction, type Additions } from './added-functions.js';
import { MIN_COPY_SIZE } from './copied-functions.js';

export type Sensitivity = 'low' | 'normal' | 'high';

export interface Resemblance {
  added: AddedFunction;
  /** One to three, best first. */
  candidates: Candidate[];
}

const SPEAK_ABOVE: Record<Sensitivity, number> = { low: 6, normal: 4.2, high: 2.8 };
/** Once there is reason to speak, a second and third candidate cost little. */
const LISTED_BELOW = 1.5;
const MAX_CANDIDATES = 3;
/** The writer has likely seen the functions of the same file, and meant this one to differ. */
const SAME_FILE = -6.5;
const EXPORTED = 1.4;
/** Where many functions are about as close, they are a family, and one more member is no repeat. */
const CROWD = { weight: -1.2, members: 5, least: 1.6 };
const EXACT_COPY = 20;

/** Going by the name alone. A function that calls itself doesn't call its namesakes. */
function calls({ tokens, path }: CatalogFunction, callee: CatalogFunction): boolean {
  const name = ownName(callee);
  return tokens.some(({ kind, text }, place) => {
    if (text !== name) return false;
    const owner = kind === 'member' ? tokens[place - 2] : undefined;
    if (name === path.at(-1) && (owner ? isSelf(owner) : path.length === 1)) return false;
    // `utils.round` may be the project's `round`, but neither `Math.round` nor `value.round` is.
    return callee.path.length > 1
      ? kind === 'member'
      : kind === 'outer' || (owner?.kind === 'outer' && /^[a-z_]/.test(owner.text));
  });
}

const wraps = (added: AddedFunction, found: CatalogFunction): boolean =>
  calls(added, found) || (added.size < MIN_COPY_SIZE && added.imported.has(ownName(found)));

/** A public method that other classes have too is an override, or its class's own answer to a common question. */
const isOneOfAKind = (added: AddedFunction, found: CatalogFunction): boolean =>
  (added.mayOverride || (added.exported && added.tokens.some(isSelf))) &&
  added.path.length > 1 &&
  found.path.length > 1 &&
  ownName(added) === ownName(found);

/** The mean overlap of the closest functions, apart from `found` and the namesakes of either. A small project has the least. */
function crowdAround(found: CatalogFunction, closestFirst: Alike[]): number {
  const others = closestFirst.filter((each) => !each.sameName && claimName(each.found) !== claimName(found));
  // The very closest may well be a second original.
  const sum = others.slice(1, 1 + CROWD.members).reduce((total, { overlap }) => total + overlap, 0);
  return Math.max(CROWD.least, sum / CROWD.members);
}

function scoreOf(added: AddedFunction, { found, ...likeness }: Alike, closestFirst: Alike[]): number {
  if (found.shape === added.shape && found.size >= MIN_COPY_SIZE) return EXACT_COPY;
  const place = (found.file === added.file ? SAME_FILE : 0) + (found.exported ? EXPORTED : 0);
  return likeness.for - likeness.against + place + CROWD.weight * crowdAround(found, closestFirst);
}

function candidatesFor(catalog: Catalog, added: AddedFunction, threshold: number): Candidate[] {
  const alike = alikeTo(catalog, added);
  if (alike.some(({ found }) => isOneOfAKind(added, found))) return [];
  const closestFirst = alike
    .filter(({ found }) => !wraps(added, found) && !calls(found, added) && !contains(found, added))
    .sort((a, b) => b.overlap - a.overlap);
  const scored = closestFirst
    .map((each) => ({ found: each.found, score: scoreOf(added, each, closestFirst) }))
    .filter(({ score }) => score > threshold - LISTED_BELOW);
  if (!scored.some(({ score }) => score > threshold)) return [];
  const reach = reachFrom(catalog, added.file);
  // Beyond this a function surely will do, and what counts is whether it can be imported.
  const sure = SPEAK_ABOVE.low;
  return scored
    .map(({ found, score }) =>
      candidateOf(
        found,
        Math.min(score, sure + (score - sure) / 5) + REACH_BONUS * reach(found),
        found.shape === added.shape,
      ),
    )
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES);
}

/** The added functions that the project may have already, in other words. */
export function similarFunctions(
  { added, catalog, cutShort }: Additions,
  sensitivity: Sensitivity,
  timeLeft: (() => number) | undefined = catalog?.tree.timeLeft,
): { findings: Resemblance[]; cutShort?: CutShort } {
  const findings: Resemblance[] = [];
  if (!catalog) return { findings, cutShort };
  let searched = 0;
  for (const each of added) {
    if (each.dictated || each.closure || findings.some((outer) => contains(outer.added, each))) continue;
    // One search costs little beside what it took to get here, so a busy machine doesn't lose it.
    if (searched++ > 0 && timeLeft && timeLeft() <= 0) return { findings, cutShort: 'time' };
    const candidates = unoptimised(() => candidatesFor(catalog, each, SPEAK_ABOVE[sensitivity]));
    if (candidates.length > 0) findings.push({ added: each, candidates });
  }
  return { findings, cutShort: catalog.cutShort };
}
