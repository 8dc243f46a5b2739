import type { GateEvent } from '../../engine/contract/event.js';
import type { Policy } from '../../engine/policy/policy.js';

// No host is waiting for these answers.
const TIME_LIMIT_MS = 30_000;

/** An event that no host sent, for asking the gates about an agent that the log tells of. */
export function localEvent(
  policy: Policy,
  fields: Pick<GateEvent, 'session' | 'phase' | 'host'> & Partial<GateEvent>,
): GateEvent {
  const time = Date.now();
  const blank = { tool: '', input: '', registration: 'cli', actions: [] };
  return { ...blank, cwd: policy.root, source: 'probe', time, deadline: time + TIME_LIMIT_MS, ...fields };
}
