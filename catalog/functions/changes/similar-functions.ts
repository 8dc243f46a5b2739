import { isSelf, type CatalogFunction } from '../catalog-function.js';
import { claimName, ownName } from '../outline.js';
import { alikeTo, type Alike } from '../search/by-likeness.js';
import { candidateOf, type Candidate } from '../search/candidate.js';
import type { Catalog, CutShort } from '../search/catalog.js';
import { REACH_BONUS, READILY_IMPORTED, reachFrom } from '../search/reach.js';
import { unoptimised } from '../unoptimised.js';
import { contains, type AddedFunction, type Additions } from './added-functions.js';
import { MIN_COPY_SIZE } from './copied-functions.js';

export type Sensitivity = 'low' | 'normal' | 'high';

export interface Resemblance {
  added: AddedFunction;
  /** One to three, best first. */
  candidates: Candidate[];
}

const SPEAK_ABOVE: Record<Sensitivity, number> = { low: 6.9, normal: 5.1, high: 3.7 };
/** Once there is reason to speak, a second and third candidate cost little. One that can be imported gets twice this. */
const LISTED_BELOW = 1.3;
/** Beyond this a function will likely do, and what counts most is whether it can be imported. */
const WILL_DO = SPEAK_ABOVE.normal;
const MAX_CANDIDATES = 3;
/** The writer has likely seen the functions of the same file, and meant this one to differ. */
const SAME_FILE = -6.5;
const EXPORTED = 0.8;
const IMPORTED = 1.2;
/** Where many functions are about as close, they are a family, and one more member is no repeat. */
const CROWD = { weight: -1, members: 5, least: 1.6 };
/** An original tends to stand out from the next closest. */
const LEAD = 0.65;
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

/** How `alike` stands among the closest functions, apart from the namesakes of either. A small project has the least crowd. */
function standingOf({ found, overlap }: Alike, closestFirst: Alike[]): number {
  const [next = 0, ...rest] = closestFirst
    .filter((each) => !each.sameName && claimName(each.found) !== claimName(found))
    .map((each) => each.overlap);
  // The very closest may well be a second original, so it is no part of the crowd.
  const crowd = rest.slice(0, CROWD.members).reduce((sum, each) => sum + each, 0) / CROWD.members;
  const lead = Math.max(-1, Math.min(1, overlap - Math.max(CROWD.least, next)));
  return CROWD.weight * Math.max(CROWD.least, crowd) + LEAD * lead;
}

function scoreOf(catalog: Catalog, added: AddedFunction, alike: Alike, closestFirst: Alike[]): number {
  const { found } = alike;
  if (found.shape === added.shape && found.size >= MIN_COPY_SIZE) return EXACT_COPY;
  const offered = found.exported ? EXPORTED + (catalog.importers(found.path[0] ?? '') > 0 ? IMPORTED : 0) : 0;
  const place = (found.file === added.file ? SAME_FILE : 0) + offered;
  return alike.for - alike.against + place + standingOf(alike, closestFirst);
}

/** Icons all have one form, so only the same name or the same drawn path makes one a repeat of another. */
function isOtherIcon(added: AddedFunction, { found, sameName }: Alike): boolean {
  if (sameName || !/^Icon[A-Z]|(Icon|Logo)$/.test(ownName(added)) || !added.tokens.some(({ text }) => text === 'svg'))
    return false;
  const paths = added.tokens.filter(({ kind, text }) => kind === 'string' && /^m[\s\d.-]/i.test(text));
  return !paths.some((path) => found.tokens.some(({ text }) => text === path.text));
}

function candidatesFor(catalog: Catalog, added: AddedFunction, threshold: number): Candidate[] {
  const alike = alikeTo(catalog, added);
  if (alike.some(({ found }) => isOneOfAKind(added, found))) return [];
  const closestFirst = alike
    .filter(({ found }) => !wraps(added, found) && !calls(found, added) && !contains(found, added))
    .sort((a, b) => b.overlap - a.overlap);
  const scored = closestFirst
    .filter((each) => !isOtherIcon(added, each))
    .map((each) => ({ ...each, score: scoreOf(catalog, added, each, closestFirst) }))
    .sort((a, b) => b.score - a.score);
  const best = scored[0];
  if (!best || best.score <= threshold) return [];
  const reach = reachFrom(catalog, added.file);
  const listed = scored
    .flatMap(({ found, sameName, score: own }) => {
      const ease = reach(found);
      // The shared one tends to have more options than its private copies, and so looks less alike.
      const isShared = sameName && found.file !== added.file && ease >= READILY_IMPORTED;
      const score = isShared ? Math.max(own, threshold) : own;
      const worth = Math.min(score, WILL_DO + Math.min(1, (score - WILL_DO) / 5)) + REACH_BONUS * ease;
      return score + LISTED_BELOW * (1 + ease) > threshold ? { found, score, worth } : [];
    })
    .sort((a, b) => b.worth - a.worth);
  const shown = listed.slice(0, MAX_CANDIDATES);
  // The reason to speak keeps a place, however many weaker ones are easier to import.
  if (!shown.some(({ score }) => score > threshold))
    shown.splice(-1, 1, ...listed.filter(({ found }) => found === best.found));
  return shown.map(({ found, worth }) => candidateOf(found, worth, found.shape === added.shape));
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
