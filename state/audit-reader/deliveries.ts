import type { AuditRecord } from '../audit-record.js';

// A host runs all its registrations for a call within a few hook timeouts. The same record later is a new call.
const WINDOW_MS = 20_000;
const GENERATION_SIZE = 5000;

/** Recognises the second record of a call that reached the hook through two registrations. */
export class Deliveries {
  #recent = new Map<string, number>();
  #older = new Map<string, number>();

  isRepeat({ session, call, tool, phase, outcome, gate, reason, input }: AuditRecord, at: number): boolean {
    if (call === null && input === undefined) return false;
    // The launcher's records have no digest, so only the tool tells Cursor's hidden Read from its Write.
    const key = [session, call, phase, outcome, gate, reason, input ?? tool].join('\0');
    const first = this.#recent.get(key) ?? this.#older.get(key);
    if (first !== undefined && Math.abs(at - first) <= WINDOW_MS) return true;
    if (this.#recent.size === GENERATION_SIZE) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(key, at);
    return false;
  }
}
