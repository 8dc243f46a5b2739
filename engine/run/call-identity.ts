import type { Journal } from '../../state/journal.js';
import type { GateEvent } from '../contract/event.js';

const PAIRING_MS = 30_000;
const MAX_PAIRED = 32;

interface Delivery {
  /** Counts the calls that had this input. */
  number: number;
  registration: string;
  time: number;
}

/**
 * An id for a call whose host gives none. The same input through another registration is the same call; through the
 * same one, it is a retry. Hooks that run at the same moment arrive at the same number.
 */
export function identifyCall(journal: Journal, { input, registration, phase, time }: GateEvent): string {
  const key = `call ${input}`;
  if (phase !== 'before') return `${input}-${journal.last<Delivery>(key)?.number ?? 0}`;
  const recent: Delivery[] = [];
  let highest = 0;
  for (const value of journal.newestFirst<Delivery>(key)) {
    highest = Math.max(highest, value.number);
    if (time - value.time > PAIRING_MS || recent.push(value) >= MAX_PAIRED) break;
  }
  const ownNewest = Math.max(
    0,
    ...recent.filter((delivery) => delivery.registration === registration).map(({ number }) => number),
  );
  const number = highest > ownNewest && recent.length > 0 ? highest : highest + 1;
  journal.add(key, { number, registration, time });
  return `${input}-${number}`;
}
