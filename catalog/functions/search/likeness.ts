import { ownName } from '../outline.js';
import { areOpposites, bestKinship } from '../terms/kindred-words.js';
import type { Profile } from '../terms/profile.js';
import { termOf } from '../terms/terms.js';

// Shared words and code find a rewrite, but also a sibling: `ImageToolbar` is most like `VideoToolbar`. So what speaks for
// two functions doing one job is weighed against what sets them apart. Each signal runs from 0 to 1.

type Weight = (term: number) => number;

/** Rounded from a logistic regression: see docs/search.md. */
const FOR = { sameName: 2, name: 2, words: 1, uses: 3, syntax: 2, types: 2 };
const AGAINST = { subject: 8, parameters: 4, size: 2.5, tiny: 4, opposite: 3, bound: 2 };

export interface Likeness {
  for: number;
  against: number;
}

/** `doubt` keeps a few common terms from making a perfect match. */
export function cosine(one: Set<number>, other: Set<number>, weight: Weight, doubt: number = 0): number {
  let [shared, first, second] = [0, 0, 0];
  for (const term of one) {
    const square = weight(term) ** 2;
    first += square;
    if (other.has(term)) shared += square;
  }
  if (shared === 0) return 0;
  for (const term of other) second += weight(term) ** 2;
  return shared / (Math.sqrt(first * second) + doubt);
}

/** How much of `stems` is among `others`, in that form or a kindred one. Rare words count more. */
export function shareAmong(stems: string[], others: string[], weight: Weight): number {
  let [held, whole] = [0, 0];
  for (const stem of stems) {
    const square = weight(termOf('word', stem)) ** 2;
    whole += square;
    held += square * bestKinship(stem, others);
  }
  return whole && held / whole;
}

const weighed = <Signal extends string>(
  weights: Record<Signal, number>,
  signals: Record<Signal, number | boolean>,
): number =>
  (Object.keys(weights) as Signal[]).reduce((sum, signal) => sum + weights[signal] * Number(signals[signal]), 0);

export function likeness(one: Profile, other: Profile, weight: Weight): Likeness {
  const eitherWay = (measure: (a: Profile, b: Profile) => number): number =>
    (measure(one, other) + measure(other, one)) / 2;
  const isNamedWithin = (a: Profile, b: Profile): boolean => a.name.every((stem) => bestKinship(stem, b.name) > 0);
  const rarestLacking = (a: Profile, b: Profile): number =>
    Math.max(
      0,
      ...a.subject
        .filter((stem) => !b.used.has(stem) && !b.name.includes(stem))
        .map((stem) => weight(termOf('word', stem))),
    );
  const [sizes, counts] = [
    [one.found.size, other.found.size] as const,
    [one.found.parameters.length, other.found.parameters.length] as const,
  ];
  return {
    for: weighed(FOR, {
      sameName: one.name.length > 0 && isNamedWithin(one, other) && isNamedWithin(other, one),
      name: eitherWay((a, b) => shareAmong(a.name, b.about, weight)),
      words: cosine(one.terms.words, other.terms.words, weight),
      uses: cosine(one.terms.uses, other.terms.uses, weight, 0.1),
      syntax: cosine(one.terms.syntax, other.terms.syntax, weight, 0.2),
      // Code without types says nothing either way.
      types: one.types.size > 0 && other.types.size > 0 ? cosine(one.types, other.types, () => 1) : 0.5,
    }),
    against: weighed(AGAINST, {
      subject: eitherWay(rarestLacking),
      parameters: Math.abs(counts[0] - counts[1]) / Math.max(1, ...counts),
      size: Math.min(1, Math.abs(Math.log((sizes[0] + 5) / (sizes[1] + 5))) / 1.2),
      tiny: Math.min(1, 4 / (2 + Math.min(...sizes))),
      opposite: areOpposites(ownName(one.found), ownName(other.found)),
      // Neither another object's state nor a framework's callback can be borrowed.
      bound: (one.usesSelf && other.usesSelf) || other.found.dictated,
    }),
  };
}
