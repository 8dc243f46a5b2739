import { ownName } from '../outline.js';
import { areOpposites, bestKinship } from '../terms/kindred-words.js';
import type { Profile } from '../terms/profile.js';
import { termOf } from '../terms/terms.js';

// Shared words and code find a rewrite, but also a sibling: `ImageToolbar` is most like `VideoToolbar`. So what speaks for
// two functions doing one job is weighed against what sets them apart. Each signal runs from 0 to 1,
// and `result` from -1.

type Weight = (term: number) => number;

/** Rounded from a logistic regression: see docs/search.md. */
const FOR = {
  sameName: 0.8,
  nameKnown: 2.5,
  words: 2,
  uses: 1.5,
  literals: 2.1,
  syntax: 0.5,
  operators: 3.5,
  types: 2.2,
  result: 1,
};
const AGAINST = {
  subject: 3.9,
  twoSubjects: 3.8,
  otherComponent: 3.7,
  needs: 5,
  uses: 2,
  members: 2.6,
  arity: 4.4,
  question: 2.5,
  larger: 1.8,
  tiny: 3.6,
  opposite: 12,
  bound: 2.2,
};
const OVERLAP = { name: 2, words: 1, uses: 3, syntax: 2 };

export interface Likeness {
  for: number;
  against: number;
  /** The words and code that they share, up to 8. Any close relative scores here. */
  overlap: number;
  sameName: boolean;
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
  signals: Record<NoInfer<Signal>, number | boolean>,
): number =>
  (Object.keys(weights) as Signal[]).reduce((sum, signal) => sum + weights[signal] * Number(signals[signal]), 0);

/** How much `one` holds that `other` lacks. It is a half at `half` terms that nothing else has. */
function surplusOf(one: Set<number>, other: Set<number>, weight: Weight, half: number): number {
  const sum = [...one].reduce((total, term) => total + (other.has(term) ? 0 : weight(term) ** 2), 0);
  return sum / (sum + half);
}

const evenly: Weight = () => 1;
const isNamedWithin = (a: Profile, b: Profile): boolean => a.name.every((stem) => bestKinship(stem, b.name) > 0);

/** How well `other` would do in place of `one`. */
export function likeness(one: Profile, other: Profile, weight: Weight): Likeness {
  const bothWays = (measure: (a: Profile, b: Profile) => number): number[] => [
    measure(one, other),
    measure(other, one),
  ];
  const mean = ([first = 0, second = 0]: number[]): number => (first + second) / 2;
  const rarest = (stems: string[]): number => Math.max(0, ...stems.map((stem) => weight(termOf('word', stem))));
  // A word of the name that the body bears out, as `image` in `loadImage`, and that the other knows nothing of.
  const ownSubject = (a: Profile, b: Profile): number =>
    rarest(a.name.filter((stem) => a.used.has(stem) && !b.used.has(stem) && bestKinship(stem, b.about) === 0));
  const ownWord = (a: Profile, b: Profile): number => rarest(a.name.filter((stem) => bestKinship(stem, b.name) === 0));
  const subjects = bothWays(ownSubject);
  const shared = {
    sameName: one.name.length > 0 && isNamedWithin(one, other) && isNamedWithin(other, one),
    name: mean(bothWays((a, b) => shareAmong(a.name, b.about, weight))),
    nameKnown: mean(bothWays((a, b) => shareAmong(a.name, b.known, weight))),
    literals: cosine(one.literals, other.literals, weight, 0.2),
    words: cosine(one.terms.words, other.terms.words, weight),
    uses: cosine(one.terms.uses, other.terms.uses, weight, 0.1),
    syntax: cosine(one.terms.syntax, other.terms.syntax, weight, 0.2),
    operators: cosine(one.operators, other.operators, evenly),
    // Code without types says nothing either way.
    types: one.types.size > 0 && other.types.size > 0 ? cosine(one.types, other.types, evenly) : 0.5,
    result: one.result && other.result ? (one.result === other.result ? 1 : -1) : 0,
  };
  return {
    for: weighed(FOR, shared),
    overlap: weighed(OVERLAP, shared),
    sameName: shared.sameName,
    against: weighed(AGAINST, {
      subject: mean(subjects),
      twoSubjects: Math.min(...subjects),
      // Components share much markup, and each is what its name says.
      otherComponent: one.isComponent && other.isComponent && Math.min(...bothWays(ownWord)),
      needs: surplusOf(one.needs, other.needs, weight, 1),
      uses: surplusOf(one.terms.uses, other.terms.uses, weight, 3),
      // Each reads fields that the other doesn't, so they work on different things.
      members: Math.min(...bothWays((a, b) => surplusOf(a.members, b.members, weight, 1))),
      question: one.isQuestion !== undefined && other.isQuestion === !one.isQuestion,
      // A much shorter function can't do all of the job.
      larger: Math.min(1, Math.max(0, Math.log((one.found.size + 5) / (other.found.size + 5))) / 1.2),
      arity: Math.max(0, ...bothWays((a, b) => a.least - b.most)) / Math.max(1, one.most, other.most),
      tiny: Math.min(1, 4 / (2 + Math.min(one.found.size, other.found.size))),
      opposite: areOpposites(ownName(one.found), ownName(other.found)),
      // Neither another object's state nor a framework's callback can be borrowed.
      bound: (one.usesSelf && other.usesSelf) || other.found.dictated,
    }),
  };
}
