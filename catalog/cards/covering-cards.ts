import type { Card } from './hub-cards.js';
import { compileGlobs, globProblem } from '../../base/compile-globs.js';
import { matchesGlobs, type GlobSet } from '../../base/globs.js';

const compiled = new WeakMap<Card, GlobSet>();

/** A card's `Paths:`, without the globs that can't be used, which `preflight hub` reports. */
export function cardGlobs(card: Card): GlobSet {
  const globs =
    compiled.get(card) ?? compileGlobs(card.paths.map(({ glob }) => glob).filter((glob) => !globProblem(glob)));
  compiled.set(card, globs);
  return globs;
}

/** The fixed start of the glob decides, then how much else it spells out. Undefined if the card doesn't cover the file. */
function closeness(card: Card, file: string): number | undefined {
  const globs = cardGlobs(card);
  if (!matchesGlobs(globs, file)) return undefined;
  const patterns = globs.patterns.filter((pattern) => !pattern.startsWith('!'));
  const scores = globs.include.map((glob, at) =>
    matchesGlobs({ ...globs, include: [glob] }, file)
      ? glob.base.length * 1000 + (patterns[at]?.replace(/[*/]|\{[^{}]*\}/g, '').length ?? 0)
      : 0,
  );
  return Math.max(...scores);
}

/** The cards whose `Paths:` cover `file`, which is relative to the root, the most specific first. */
export function coveringCards(cards: Card[], file: string): Card[] {
  return cards
    .filter(({ paths }) => paths.length > 0)
    .map((card) => ({ card, score: closeness(card, file) ?? -1 }))
    .filter(({ score }) => score >= 0)
    .sort((a, b) => b.score - a.score)
    .map(({ card }) => card);
}
