import type { GateEvent, Judgement } from '../../engine/contract/event.js';
import type { Stores } from '../../engine/run/policy-run.js';
import { resolveAction } from '../../engine/run/place-actions.js';
import type { Policy } from '../../engine/policy/policy.js';
import { judge } from '../../engine/run/runner.js';
import { gateEventOf } from '../../hosts/gate-event.js';
import { Journal } from '../../state/journal.js';
import { toolCall, type Request } from './requests.js';

// No host is waiting for these answers.
const TIME_LIMIT_MS = 30_000;

/** An event that no host sent, for asking the gates inside this process. */
export function localEvent(
  policy: Policy,
  fields: Pick<GateEvent, 'session' | 'phase'> & Partial<GateEvent>,
): GateEvent {
  const time = Date.now();
  const blank = { host: 'cli', tool: '', input: '', registration: 'cli', actions: [] };
  return { ...blank, cwd: policy.root, source: 'probe', time, deadline: time + TIME_LIMIT_MS, ...fields };
}

/** What the gates would say to a new agent's request. Nothing is stored or logged. */
export async function dryRun(policy: Policy, request: Request): Promise<Judgement> {
  const [tool, input] = toolCall('claude', request);
  const delivery = {
    adapter: { name: 'claude' },
    registration: 'cli',
    source: 'probe',
    time: Date.now(),
    cwd: policy.root,
    tools: {},
  } as const;
  const event = await gateEventOf({ phase: 'before', session: 'dry-run', callId: '1', tool, input }, delivery);
  const stores: Stores = { journal: () => new Journal(), log: () => undefined, dryRun: true };
  return judge(event, [{ policy, actions: event.actions.flatMap(resolveAction) }], stores);
}
