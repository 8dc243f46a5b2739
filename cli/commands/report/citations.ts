import { RecentMap } from '../../../base/recent-map.js';
import type { HookRun } from '../log/hook-runs.js';
import { Tally, type Counted } from './tally.js';

const HINTING_GATE = 'reuse';
const TOP = 20;
// A hint that is answered after this many others stays counted as unanswered.
const OPEN_HINTS = 20_000;

export const HINT_ENDINGS = ['reused', 'new', 'ignored', 'nothing'] as const;
export type HintEnding = (typeof HINT_ENDINGS)[number];

export interface CitationsSummary {
  /** By the number of agents whose sheets named them, most first. */
  mostCited: { functions: Counted[]; cards: Counted[] };
  /** One hint is one added function of one agent. */
  reuseHints: { total: number } & Record<HintEnding, number>;
}

/** Counts what sheets named, and what came of the functions that agents were pointed to. */
export class Citations {
  readonly #functions = new Tally();
  readonly #cards = new Tally();
  readonly #hints = { total: 0, reused: 0, new: 0, ignored: 0, nothing: 0 };
  readonly #endings = new RecentMap<HintEnding>(OPEN_HINTS);

  add({ main: { session, outcome, claims = [], hints = [] } }: HookRun): void {
    for (const { label, target } of claims) {
      if (target && label === 'DRY') this.#functions.add(target);
      if (target && label === 'CARD') this.#cards.add(target);
    }
    for (const { gate, file, name, answer = 'nothing' } of hints) {
      const key = `${session}\0${file}\0${name}`;
      const earlier = this.#endings.get(key);
      const ending = HINT_ENDINGS.find((each) => each === answer);
      // An answer that was given in advance follows no hint, and a write that was denied reuses nothing.
      const counts = earlier
        ? ending !== 'nothing' && !(ending === 'reused' && outcome === 'deny')
        : ending === 'nothing';
      if (gate !== HINTING_GATE || !ending || !counts) continue;
      if (earlier) this.#hints[earlier]--;
      else this.#hints.total++;
      this.#hints[ending]++;
      this.#endings.set(key, ending);
    }
  }

  summary(): CitationsSummary {
    return { mostCited: { functions: this.#functions.top(TOP), cards: this.#cards.top(TOP) }, reuseHints: this.#hints };
  }
}
