import { portablePath } from '../base/paths.js';
import { projectRootOf } from '../state/project-root.js';
import { errorText } from '../base/text.js';
import type { Decision } from '../engine/contract/decision.js';
import type { GateEvent } from '../engine/contract/event.js';
import { loadPolicy } from '../engine/policy/load-policy.js';
import { projectSource } from '../engine/policy/source.js';
import { keepIndexFresh } from '../engine/run/index-upkeep.js';
import { PolicyRun } from '../engine/run/policy-run.js';
import { judge } from '../engine/run/runner.js';
import { activeSwitch } from '../state/off-switch.js';
import type { Adapter, HostCall, Payload } from './adapter.js';
import { builtIns } from './built-ins.js';
import type { Invocation } from './entry/invocation.js';
import { gateEventOf } from './gate-event.js';
import { senderOf } from './entry/idle-reply.js';
import { adapters, isHostName } from './index.js';
import { noteMissingPolicy } from './missing-policy.js';
import { Policies } from './policies.js';
import { logSwitchedOff } from './entry/switched-off.js';
import { envelopeOf, judgeUnreadable, unjudged } from './unreadable-input.js';

/** What the gates saw and said, and the roots of the policies that were asked. */
export interface Trace {
  actions: GateEvent['actions'];
  decision: Decision;
  roots: string[];
}

async function judgeCall(call: HostCall, host: Adapter, invocation: Invocation): Promise<Trace> {
  const policies = new Policies(call, invocation);
  const origin = {
    host,
    registration: `${invocation.via} ${invocation.host}`,
    source: process.env.PREFLIGHT_PROBE ? 'probe' : 'agent',
    time: Math.round(Date.now() - process.uptime() * 1000),
    cwd: policies.cwd,
  } as const;
  const event = await gateEventOf(call, origin, await policies.toolMappings());
  const runs: PolicyRun[] = [];
  for (const { policy, actions } of await policies.shares(event)) {
    if (activeSwitch(policy.folder)) logSwitchedOff(policy.stateDir, host.name, invocation.input.payload ?? {});
    else runs.push(new PolicyRun(event, policy, actions));
  }
  const decision = await judge(event, runs);
  for (const run of runs) await keepIndexFresh(run);
  return { actions: event.actions, decision, roots: runs.map(({ policy }) => policy.root) };
}

export interface Response {
  reply: Payload;
  /** With PREFLIGHT_PROBE set, this is printed on stderr as one line of JSON. */
  trace?: { probe: Trace };
  /** Names the way that the event took through the code, for the code cache. */
  label: string;
}

/** Judges one hook event. It always comes back with a reply, whatever goes wrong. */
export async function respond(invocation: Invocation): Promise<Response> {
  const { input } = invocation;
  const payload: Payload = input.payload ?? envelopeOf(input.ends ?? '');
  const host = senderOf(invocation.host, payload);
  const adapter = adapters[isHostName(host) ? host : 'claude'];
  let call: HostCall | undefined;
  let trace: Trace | undefined;
  let decision: Decision = { notices: [], gates: [] };
  try {
    if (input.payload) call = adapter.decode(payload);
    else {
      const root = invocation.root && projectRootOf(portablePath(invocation.root));
      const policy = root ? await loadPolicy(projectSource(root), { builtIns }) : undefined;
      decision = judgeUnreadable(input, payload, adapter.name, policy);
    }
    if (call) {
      trace = await judgeCall(call, adapter, invocation);
      decision = noteMissingPolicy(trace.decision, call, adapter, invocation);
    }
  } catch (error) {
    decision = unjudged(errorText(error));
  }
  const kinds = ['read', 'write', 'unknown'].filter((kind) => trace?.actions.some((action) => action.kind === kind));
  return {
    reply: adapter.encode(decision, payload, call),
    trace: trace && process.env.PREFLIGHT_PROBE ? { probe: trace } : undefined,
    label: [adapter.name, call?.phase, ...kinds, decision.denial ? 'denied' : decision.gates.length].join(' '),
  };
}
