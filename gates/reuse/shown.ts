// What the gate remembers about an agent.
import type { Agent } from '../../engine/contract/gate.js';
import type { Hint, NewFacts } from '../../engine/contract/verdict.js';

/** A hint, and the call at which it was given. */
export type ShownHint = Hint & { call?: string };

export const SHOWN_HINTS = 'shown';
/** The names of functions that one call took out of a file. */
export const LOST_FUNCTIONS = 'lost';

export const shownFact = (hints: Hint[], call?: string): NewFacts => ({
  [SHOWN_HINTS]: hints.map((hint) => ({ ...hint, call })),
});

/** The latest for each function. */
export function hintsShown({ facts }: Agent): ShownHint[] {
  const all = facts.all<ShownHint[]>(SHOWN_HINTS).flat();
  return [...new Map(all.map((hint) => [`${hint.file} ${hint.name}`, hint])).values()];
}
