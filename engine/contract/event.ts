import type { Action } from './actions.js';
import type { Call } from './gate.js';
import type { Host } from './host.js';

export interface CallResult {
  succeeded: boolean;
  exit?: number;
  /** The text that the model was shown, after any cut by the host. A simulated call has none. */
  output?: string;
  /** The host may have left a part out, so even a read tool earns credit only for what `output` holds. */
  cut?: boolean;
}

/** How a turn came to its end. */
export interface TurnEnd {
  /** The person stopped it, or it failed. */
  interrupted?: boolean;
  /** A hook kept the agent going when it last tried to stop. */
  continued?: boolean;
  /** The same, from a host that only counts how often that has happened. */
  followUps?: number;
}

/** One delivery of one hook event, free of any host's format. */
export interface GateEvent extends Omit<Call, 'host' | 'id'> {
  host: Host;
  /**
   * `compact`: a compaction. `loaded`: the host put a file before the model by itself. At neither can anything be said to
   * the agent. `finish`: the end of a turn.
   */
  phase: 'start' | 'compact' | 'loaded' | 'before' | 'after' | 'finish';
  turnEnd?: TurnEnd;
  /** With `start`: the session goes on after a compaction. */
  compacted?: boolean;
  session: string;
  subagent?: string;
  /** The host's id for the call, if it has one. */
  callId?: string;
  /** A digest of what the call asks for, the same before and after it. */
  input: string;
  /** Which registration delivered the event. One call can arrive through several. */
  registration: string;
  actions: Action[];
  result?: CallResult;
  source: 'agent' | 'probe';
  /** Both in epoch milliseconds. */
  time: number;
  deadline: number;
}
