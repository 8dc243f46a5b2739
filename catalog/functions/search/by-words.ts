import type { CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { bestKinship, synonymsOf } from '../terms/kindred-words.js';
import { startTerm, termOf } from '../terms/terms.js';
import { fileTitle, splitWords, stemsOf } from '../terms/words.js';
import { candidateOf, type Candidate } from './candidate.js';
import type { Catalog } from './catalog.js';
import { shareAmong } from './likeness.js';
import { reachFrom } from './reach.js';

/** What a word of the query counts for, by where the function has it. */
const PLACES = { name: 1, summary: 0.7, signature: 0.55, body: 0.55, file: 0.3 };
/** Added for a name that says nothing but the query, and for a function that is easy to reuse. */
const BONUS = { name: 0.25, reach: 0.45 };
/** Beyond this size, a body holds words by chance. */
const SHORT_BODY = 50;
const SHORTLIST = 150;
const MIN_SHARE = 0.2;
/** A sentence has more words than any function can match, so a share is of this many. */
const TELLING_WORDS = 4;
/** Plain English is rare in code, so rarity tells less of a query's word than of a function's. */
const RARITY_POWER = 0.6;

/** The forms that are one slip away. */
function slipsOf(word: string): string[] {
  return [...word].flatMap((letter, at) => {
    const [start, rest] = [word.slice(0, at), word.slice(at + 1)];
    const others = [...'abcdefghijklmnopqrstuvwxyz'].flatMap((other) => [
      start + other + rest,
      start + other + letter + rest,
    ]);
    return [start + rest, start + rest.slice(0, 1) + letter + rest.slice(1), ...others];
  });
}

/** The stems of `text`. A long word that the project never uses becomes its commonest near form. */
function stemsAsMeant(catalog: Catalog, text: string): string[] {
  const count = (stem: string): number => catalog.count(termOf('word', stem));
  const stems = splitWords(text).flatMap((word) => {
    const [stem] = stemsOf(word);
    if (stem === undefined || word.length < 5 || count(stem) > 0) return stem ?? [];
    const near = slipsOf(word)
      .flatMap(stemsOf)
      .filter((each) => each[0] === stem[0] && count(each) > 0);
    return near.sort((a, b) => count(b) - count(a))[0] ?? stem;
  });
  return [...new Set(stems)];
}

/** From 0 to 1: how surely `found` is about each of `stems`. A word in two places counts more than in one. */
function presence(found: CatalogFunction, stems: string[]): number[] {
  const textsOf = (isType: boolean): string[] =>
    found.tokens.filter(({ kind }) => kind !== 'syntax' && (kind === 'type') === isType).map(({ text }) => text);
  const texts: Record<keyof typeof PLACES, string[]> = {
    name: [ownName(found)],
    summary: [found.summary],
    signature: [...found.path.slice(0, -1), ...found.parameters, ...textsOf(true)],
    body: textsOf(false),
    file: [fileTitle(found.file)],
  };
  const absence = stems.map(() => 1);
  for (const [place, worth] of Object.entries(PLACES)) {
    const words = [...new Set(texts[place as keyof typeof PLACES].flatMap(stemsOf))];
    const share = place === 'body' ? worth * Math.min(1, Math.sqrt(SHORT_BODY / found.size)) : worth;
    for (const [at, stem] of stems.entries()) (absence[at] as number) *= 1 - share * bestKinship(stem, words);
  }
  return absence.map((each) => 1 - each);
}

/** The functions that plain words describe, best first. Each has at least `minShare` of what the words say. */
export async function findByWords(
  catalog: Catalog,
  text: string,
  limit: number,
  minShare: number = MIN_SHARE,
): Promise<Candidate[]> {
  await catalog.readMissing({ names: stemsOf(text), texts: stemsOf(text) });
  const stems = stemsAsMeant(catalog, text);
  const weights = stems.map((stem) => catalog.weight(termOf('word', stem)) ** RARITY_POWER);
  const whole = weights
    .toSorted((a, b) => b - a)
    .slice(0, TELLING_WORDS)
    .reduce((sum, weight) => sum + weight, 0);
  const worths = new Map<number, number>();
  for (const [at, stem] of stems.entries()) {
    const weight = weights[at] as number;
    for (const synonym of synonymsOf(stem)) worths.set(termOf('name', synonym), weight / 2);
    worths.set(termOf('word', stem), weight).set(startTerm(stem), weight / 2);
  }
  const reach = reachFrom(catalog, undefined);
  return catalog
    .having(worths, SHORTLIST + limit)
    .flatMap((found) => {
      const share = presence(found, stems).reduce((sum, each, at) => sum + each * (weights[at] as number), 0) / whole;
      const bonus = BONUS.name * shareAmong(stemsOf(ownName(found)), stems, () => 1) + BONUS.reach * reach(found);
      return share < minShare
        ? []
        : candidateOf(found, share * (1 + 2 * bonus) * (found.closure || found.dictated ? 0.7 : 1));
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
