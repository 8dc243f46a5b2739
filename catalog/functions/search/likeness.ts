import type { Terms } from '../terms/terms.js';

type Weight = (term: number) => number;

export const SHARES = { name: 0.2, starts: 0, words: 0.3, uses: 0.25, syntax: 0.25 };

export function cosine(one: Set<number>, other: Set<number>, weight: Weight): number {
  let [shared, first, second] = [0, 0, 0];
  for (const term of one) {
    const square = weight(term) ** 2;
    first += square;
    if (other.has(term)) shared += square;
  }
  if (shared === 0) return 0;
  for (const term of other) second += weight(term) ** 2;
  return shared / Math.sqrt(first * second);
}

export function likeness(one: Terms, other: Terms, weight: Weight): number {
  const kinds = Object.keys(SHARES) as (keyof Terms)[];
  return kinds.reduce((sum, kind) => sum + SHARES[kind] * cosine(one[kind], other[kind], weight), 0);
}
