import { isHostName } from './settings/host-files.js';
import { portablePath } from '../base/paths.js';
import { projectRootOf } from '../state/project-root.js';
import { errorText } from '../base/text.js';
import type { GateEvent, Judgement } from '../engine/contract/event.js';
import { loadPolicy, projectSource } from '../engine/policy/load-policy.js';
import { judge } from '../engine/run/runner.js';
import { activeSwitch } from '../state/off-switch.js';
import type { Adapter, HostCall, Payload } from './adapter.js';
import type { Invocation } from './entry/invocation.js';
import { gateEventOf } from './gate-event.js';
import { senderOf } from './entry/idle-reply.js';
import { adapters } from './index.js';
import { Policies } from './policies.js';
import { logSwitchedOff } from './entry/switched-off.js';
import { envelopeOf, judgeUnreadable, unjudged } from './unreadable-input.js';

const NOTHING_TO_SAY: Judgement = { notices: [], gates: [] };

/** With PREFLIGHT_PROBE set, this is printed on stderr as one line of JSON. */
export interface ProbeTrace {
  probe: { actions: GateEvent['actions']; judgement: Judgement; roots: string[] };
}

async function judgeCall(
  call: HostCall,
  adapter: Adapter,
  invocation: Invocation,
): Promise<{ event: GateEvent; judgement: Judgement; roots: string[] }> {
  const policies = new Policies(call, invocation);
  const event = await gateEventOf(call, {
    adapter,
    registration: `${invocation.via} ${invocation.host}`,
    source: process.env.PREFLIGHT_PROBE ? 'probe' : 'agent',
    time: Math.round(Date.now() - process.uptime() * 1000),
    cwd: policies.cwd,
    tools: await policies.toolMappings(),
  });
  const scopes = (await policies.scopes(event)).filter(({ policy }) => {
    const isOff = activeSwitch(policy.folder) !== undefined;
    if (isOff) logSwitchedOff(policy.stateDir, adapter.name, invocation.input.payload ?? {});
    return !isOff;
  });
  const judgement = await judge(event, scopes);
  return { event, judgement, roots: scopes.map(({ policy }) => policy.root) };
}

export interface Response {
  reply: Payload;
  trace?: ProbeTrace;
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
  let event: GateEvent | undefined;
  let judgement = NOTHING_TO_SAY;
  let roots: string[] = [];
  try {
    if (input.payload) call = adapter.decode(payload);
    else {
      const root = invocation.root && projectRootOf(portablePath(invocation.root));
      judgement = judgeUnreadable(
        input,
        payload,
        adapter.name,
        root ? await loadPolicy(projectSource(root)) : undefined,
      );
    }
    if (call) ({ event, judgement, roots } = await judgeCall(call, adapter, invocation));
  } catch (error) {
    judgement = unjudged(errorText(error));
  }
  const kinds = ['read', 'write', 'unknown'].filter((kind) => event?.actions.some((action) => action.kind === kind));
  return {
    reply: adapter.encode(judgement, payload, call),
    trace: event?.source === 'probe' ? { probe: { actions: event.actions, judgement, roots } } : undefined,
    label: [adapter.name, call?.phase, ...kinds, judgement.denial ? 'denied' : judgement.gates.length].join(' '),
  };
}
