import { termOf, termsOf } from '../terms/terms.js';
import { stemsOf } from '../terms/words.js';
import { candidateOf, type Candidate } from './candidate.js';
import type { Catalog } from './catalog.js';

/** The functions that plain words describe, best first. */
export async function findByWords(catalog: Catalog, text: string, limit: number): Promise<Candidate[]> {
  const stems = [...new Set(stemsOf(text))];
  await catalog.readMissing({ names: stems, texts: stems });
  const worths = new Map<number, number>();
  for (const stem of stems)
    for (const kind of ['name', 'word'] as const) worths.set(termOf(kind, stem), catalog.weight(termOf('word', stem)));
  const whole = [...worths.values()].reduce((sum, worth) => sum + worth, 0);
  return catalog
    .having(worths, limit + 100)
    .map((found) => {
      const { name, words } = termsOf(found);
      return candidateOf(
        found,
        [...worths].reduce((sum, [term, worth]) => sum + (name.has(term) || words.has(term) ? worth : 0), 0) / whole,
      );
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
