import type { CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { termOf, termsOf, type Terms } from '../terms/terms.js';
import { stemsOf } from '../terms/words.js';
import type { Catalog } from './catalog.js';
import type { Lead } from './likely-files.js';
import { likeness } from './likeness.js';
import { shareLanguage } from './reach.js';

export interface Alike {
  found: CatalogFunction;
  score: number;
}

/** How many of the roughly best are compared in full. */
const SHORTLIST = 40;
const ROUGH_SHARES: Record<keyof Terms, number> = { name: 0.2, starts: 0.1, words: 0.3, uses: 0.2, syntax: 0.2 };

export const leadTo = (functions: CatalogFunction[]): Lead => ({
  names: [...new Set(functions.flatMap((found) => stemsOf(ownName(found))))],
  texts: [
    ...new Set(
      functions.flatMap(({ tokens }) =>
        tokens.filter(({ kind }) => kind !== 'local' && kind !== 'syntax').map(({ text }) => text),
      ),
    ),
  ],
  near: functions[0]?.file,
});

/** The functions most like `wanted`, best first. */
export function alikeTo(catalog: Catalog, wanted: CatalogFunction, shortlist: number = SHORTLIST): Alike[] {
  const terms = termsOf(wanted);
  const worths = new Map([[termOf('shape', wanted.shape), 1]]);
  for (const [kind, share] of Object.entries(ROUGH_SHARES)) {
    const ofKind = [...terms[kind as keyof Terms]];
    const whole = ofKind.reduce((sum, term) => sum + catalog.weight(term) ** 2, 0);
    for (const term of ofKind) worths.set(term, (share * catalog.weight(term) ** 2) / whole);
  }
  return catalog
    .having(worths, shortlist)
    .filter((found) => shareLanguage(found.file, wanted.file))
    .map((found) => ({ found, score: likeness(terms, termsOf(found), catalog.weight) }))
    .sort((a, b) => b.score - a.score);
}
