import type { HookRun } from '../log/hook-runs.js';
import { Latest, Tally, type Counted } from './tally.js';

export interface OffPeriod {
  from: string;
  to: string;
  ms: number;
  /** Thrown by file or variable, which logs nothing: the period runs from its first call to its last, so it is a lower bound. */
  byHand: boolean;
  /** The log shows no end. */
  open: boolean;
  by: string | undefined;
  note: string | undefined;
  calls: number;
}

export interface OffSummary {
  ms: number;
  periods: number;
  /** Calls that went through unjudged. */
  calls: number;
  tools: Counted[];
  latest: OffPeriod[];
}

interface Current extends Pick<OffPeriod, 'byHand' | 'by' | 'note' | 'calls'> {
  from: number;
  lastSeen: number;
  until: number;
}

const LISTED = 20;

export class OffPeriods {
  /** Each checkout has a switch of its own. */
  readonly #current = new Map<string | undefined, Current>();
  #ms = 0;
  #calls = 0;
  readonly #tools = new Tally();
  readonly #periods = new Latest<OffPeriod>(LISTED);

  add({ at, main }: HookRun): void {
    const isUnjudged = main.outcome === 'off' && main.phase !== 'switch';
    // A judged call shows that the hooks are on, however they came back.
    const ends = main.phase === 'switch' || (main.phase === 'before' && !isUnjudged);
    const running = this.#current.get(main.checkout);
    if (running && (ends || at >= running.until)) this.#close(main.checkout, running, at, false);
    if (main.outcome !== 'off') return;
    const until = Date.parse(main.until ?? '') || Infinity;
    const current = this.#current.get(main.checkout) ?? {
      from: at,
      lastSeen: at,
      until,
      byHand: isUnjudged,
      by: main.by,
      note: main.note,
      calls: 0,
    };
    this.#current.set(main.checkout, current);
    current.lastSeen = at;
    if (main.phase !== 'before') return;
    current.calls++;
    this.#calls++;
    this.#tools.add(main.tool ?? 'unknown');
  }

  summary(now: number): OffSummary {
    for (const [checkout, current] of this.#current) this.#close(checkout, current, now, now < current.until);
    const [ms, calls, periods] = [this.#ms, this.#calls, this.#periods];
    return { ms, periods: periods.total, calls, tools: this.#tools.top(LISTED), latest: periods.items() };
  }

  #close(checkout: string | undefined, { from, lastSeen, until, ...rest }: Current, at: number, open: boolean): void {
    const to = Math.max(from, rest.byHand ? lastSeen : Math.min(at, until));
    this.#periods.add({
      from: new Date(from).toISOString(),
      to: new Date(to).toISOString(),
      ms: to - from,
      open,
      ...rest,
    });
    this.#ms += to - from;
    this.#current.delete(checkout);
  }
}
