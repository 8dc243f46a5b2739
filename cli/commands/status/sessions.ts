import { askPending } from '../../../engine/run/ask-gates.js';
import { DenialBudget } from '../../../engine/run/denial-budget.js';
import { PolicyRun } from '../../../engine/run/policy-run.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { localEvent } from '../../project/local-event.js';
import { gateIds } from '../../project/gate-settings.js';
import { checkoutRecords } from './activity.js';

const MAX_SESSIONS = 50;

interface Activity {
  session: string;
  parent: string | undefined;
  host: string;
  lastSeen: string;
  calls: number;
  denied: number;
  /** The calls at which a search may have missed an existing function. */
  cutShort: number;
}

export interface GateProgress {
  gate: string;
  /** What the agent still has to do. */
  waitsFor: string | undefined;
  /** Those that count towards `maxDeny`. */
  denials: number;
  released: boolean;
}

/** `gates` lists only those that are closed, counting or released. */
export type LiveSession = Activity & { gates: GateProgress[] };

/** Newest first. */
function activeSince(policy: Policy, since: number): Activity[] {
  const sessions = new Map<string, Activity>();
  for (const { session, parent, host, time, phase, outcome, cutShort: causes } of checkoutRecords(policy, since)) {
    const { calls = 0, denied = 0, cutShort = 0 } = sessions.get(session) ?? {};
    const isCall = phase === 'before' && ['attempt', 'deny', 'off'].includes(outcome);
    sessions.set(session, {
      session,
      parent,
      host,
      lastSeen: time,
      calls: calls + Number(isCall),
      denied: denied + Number(outcome === 'deny'),
      cutShort: cutShort + Number(!!causes?.length),
    });
  }
  return [...sessions.values()].sort((a, b) => Date.parse(b.lastSeen) - Date.parse(a.lastSeen));
}

/** Asks the gates themselves. The journal is only read. */
async function progressOf(policy: Policy, { session, parent, host }: Activity): Promise<GateProgress[]> {
  const who =
    parent && session.startsWith(`${parent}-`)
      ? { session: parent, subagent: session.slice(parent.length + 1) }
      : { session };
  const run = new PolicyRun(localEvent(policy, { ...who, host: { name: host }, phase: 'start' }), policy);
  const pending = await askPending(run);
  return gateIds(policy).flatMap((gate) => {
    const { count: denials, released } = new DenialBudget(run.agent.journal, gate).state();
    const waitsFor = pending.get(gate) ?? run.results.find((crash) => crash.gate === gate)?.message;
    return waitsFor || denials > 0 || released ? [{ gate, waitsFor, denials, released }] : [];
  });
}

export async function liveSessions(
  policy: Policy,
  since: number,
): Promise<{ sessions: LiveSession[]; moreSessions: number }> {
  const active = activeSince(policy, since);
  const sessions: LiveSession[] = [];
  for (const activity of active.slice(0, MAX_SESSIONS)) {
    // A personal policy's demands depend on the folder that the agent works in, which its log doesn't hold.
    const gates = await progressOf(policy, activity);
    sessions.push({ ...activity, gates: policy.scope === 'user' ? gates.filter(({ denials }) => denials > 0) : gates });
  }
  return { sessions, moreSessions: active.length - sessions.length };
}
