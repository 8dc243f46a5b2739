import type { Decision } from '../../engine/contract/decision.js';
import type { Policy } from '../../engine/policy/policy.js';
import { PolicyRun } from '../../engine/run/policy-run.js';
import { judge } from '../../engine/run/runner.js';
import { Journal } from '../../state/journal.js';
import { claude } from '../claude.js';
import { gateEventOf } from '../gate-event.js';
import { Player, type Send } from './player.js';
import { toolCallOf, type Request } from './requests.js';

/** Asks one policy's gates in this process. The agent's journal is kept in memory, and nothing is stored or logged. */
export function inProcess(policy: Policy, journal: Journal = new Journal()): Send {
  return async ({ phase, session, cwd, call: callId, request }) => {
    const result = phase === 'after' ? { succeeded: true } : undefined;
    const event = await gateEventOf(
      { phase, session, callId, result, ...toolCallOf(request) },
      { host: claude, registration: 'simulation', source: 'probe', time: Date.now(), cwd },
      policy.tools,
    );
    const decision = await judge(event, [new PolicyRun(event, policy, undefined, { journal: () => journal })]);
    const { denial, advice } = decision;
    return { denial, advice, trace: { actions: event.actions, decision, roots: [policy.root] } };
  };
}

/** What the gates would say to a new agent's request. */
export const dryRun = async (policy: Policy, request: Request): Promise<Decision> =>
  (await new Player(inProcess(policy), { root: policy.root, session: 'dry-run' }).ask(request)).trace
    ?.decision as Decision;
