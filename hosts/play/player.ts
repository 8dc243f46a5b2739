import type { Trace } from '../respond.js';
import type { Moment, Reply, Request } from './requests.js';

export interface Exchange extends Reply {
  /** The reply as the hook printed it. */
  stdout?: string;
  /** What the gates saw and said. A real hook tells that only under PREFLIGHT_PROBE. */
  trace?: Trace;
}

/** Takes an event to the gates: `inProcess` or `throughHook`. */
export type Send = (moment: Moment) => Promise<Exchange>;

/** The one way to simulate an agent's calls. It touches no file itself. */
export class Player {
  private calls = 0;

  constructor(
    private readonly send: Send,
    private readonly place: { root: string; session: string; cwd?: string },
  ) {}

  private event(fields: Pick<Moment, 'phase' | 'request' | 'output'>): Promise<Exchange> {
    const { root, session, cwd = root } = this.place;
    return this.send({ root, cwd, session, call: `${session}-${this.calls}`, ...fields });
  }

  start(): Promise<Exchange> {
    return this.event({ phase: 'start' });
  }

  /** The event before a new call. */
  ask(request: Request): Promise<Exchange> {
    this.calls++;
    return this.event({ phase: 'before', request });
  }

  /** A whole call: asks, and if that passes, runs `perform` and reports success. `perform` returns what a read showed. */
  async call(request: Request, perform: (before: Exchange) => string | void): Promise<Exchange> {
    const before = await this.ask(request);
    if (before.denial) return before;
    const after = await this.event({ phase: 'after', request, output: perform(before) ?? '' });
    return { ...before, advice: [before.advice, after.advice].filter(Boolean).join('\n\n') || undefined };
  }
}
