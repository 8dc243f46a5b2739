import type { HookRun } from '../log/hook-runs.js';
import { entryOf } from './tally.js';

export interface CutShortSummary {
  /** The calls at which some gate's search may have missed something. */
  calls: number;
  /** Most frequent first. */
  causes: { gate: string; reason: string; count: number }[];
}

/** Counts the searches that were cut short. */
export class CutShortSearches {
  #calls = 0;
  readonly #causes = new Map<string, CutShortSummary['causes'][number]>();

  add({ main: { cutShort = [] } }: HookRun): void {
    if (cutShort.length > 0) this.#calls++;
    for (const { gate, reason } of cutShort)
      entryOf(this.#causes, `${gate}\0${reason}`, () => ({ gate, reason, count: 0 })).count++;
  }

  summary(): CutShortSummary {
    return { calls: this.#calls, causes: [...this.#causes.values()].sort((a, b) => b.count - a.count) };
  }
}
