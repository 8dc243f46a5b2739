import type { AuditRecord } from '../audit-record.js';
import { RecentMap } from '../../base/recent-map.js';

// A host runs all its registrations for a call within a few hook timeouts. The same record later is a new call.
const WINDOW_MS = 60_000;
const REMEMBERED_CALLS = 1000;
const REMEMBERED_OF_A_CALL = 32;

interface Delivery extends Pick<AuditRecord, 'session' | 'phase' | 'outcome' | 'gate' | 'reason'> {
  what: string | null;
  at: number;
}

const isSame = (a: Delivery, b: Delivery): boolean =>
  a.outcome === b.outcome &&
  a.phase === b.phase &&
  a.session === b.session &&
  a.gate === b.gate &&
  a.reason === b.reason &&
  a.what === b.what &&
  Math.abs(a.at - b.at) <= WINDOW_MS;

/** Recognises the second record of a call that reached the hook through two registrations. */
export class RepeatedCalls {
  readonly #byCall = new RecentMap<Delivery[]>(REMEMBERED_CALLS);

  isRepeat({ session, call, tool, phase, outcome, gate, reason, input }: AuditRecord, at: number): boolean {
    const key = call ?? input;
    if (key === undefined) return false;
    // The launcher's records have no digest, so only the tool tells Cursor's hidden Read from its Write.
    const delivery = { session, phase, outcome, gate, reason, what: input ?? tool, at };
    const earlier = this.#byCall.get(key) ?? [];
    if (earlier.some((other) => isSame(other, delivery))) return true;
    if (earlier.push(delivery) > REMEMBERED_OF_A_CALL) earlier.shift();
    this.#byCall.set(key, earlier);
    return false;
  }
}
