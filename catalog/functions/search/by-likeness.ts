import type { CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import { synonymsOf } from '../terms/kindred-words.js';
import { profileOf } from '../terms/profile.js';
import { termOf, type Terms } from '../terms/terms.js';
import { stemsOf } from '../terms/words.js';
import type { Catalog } from './catalog.js';
import type { Lead } from './likely-files.js';
import { likeness, type Likeness } from './likeness.js';
import { shareLanguage } from './reach.js';

export interface Alike extends Likeness {
  found: CatalogFunction;
}

/** How many of the roughly best are compared in full. */
const SHORTLIST = 40;
const ROUGH_SHARES: Record<keyof Terms, number> = { name: 0.2, starts: 0.1, words: 0.3, uses: 0.2, syntax: 0.2 };
const ROUGH_SYNONYM = 0.1;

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

/** The functions that share most with `wanted`, each compared with it in full. */
export function alikeTo(catalog: Catalog, wanted: CatalogFunction, shortlist: number = SHORTLIST): Alike[] {
  const profile = profileOf(wanted);
  const worths = new Map([[termOf('shape', wanted.shape), 1]]);
  for (const [kind, share] of Object.entries(ROUGH_SHARES)) {
    const ofKind = [...profile.terms[kind as keyof Terms]];
    const whole = ofKind.reduce((sum, term) => sum + catalog.weight(term) ** 2, 0);
    for (const term of ofKind) worths.set(term, (share * catalog.weight(term) ** 2) / whole);
  }
  for (const stem of profile.name.flatMap(synonymsOf))
    if (!profile.name.includes(stem))
      worths.set(termOf('name', stem), ROUGH_SYNONYM * catalog.weight(termOf('name', stem)) ** 2);
  return catalog
    .having(worths, shortlist)
    .filter((found) => !found.closure && shareLanguage(found.file, wanted.file))
    .map((found) => ({ found, ...likeness(profile, profileOf(found), catalog.weight) }));
}
