import { DenialBudget } from '../engine/run/denial-budget.js';
import type { Decision } from '../engine/contract/decision.js';
import { LIMITS } from '../engine/run/own-denials.js';
import { diskStores } from '../engine/run/policy-run.js';
import type { Policy } from '../engine/policy/policy.js';
import type { Payload } from './adapter.js';
import type { HookInput } from './entry/invocation.js';

const SESSION = 'unknown';

/** The fields that say who sent a payload too large to parse. They stand at its start or its end. */
export const envelopeOf = (ends: string): Payload =>
  Object.fromEntries(
    [...ends.matchAll(/(?<!\\)"(cursor_version|hook_event_name|timestamp)" *: *"?([\w.-]*)/g)].map(([, key, value]) => [
      key,
      value,
    ]),
  );

export const unjudged = (cause: string): Decision => ({
  notices: [{ text: `this call was not checked: ${cause}.` }],
  gates: [],
});

/** A payload that never arrives may hide a forbidden call, so it is denied, but only MAX_DENY times in a row. */
function lateDecision(policy: Policy | undefined): Decision {
  const cause = 'the host sent no complete payload in time';
  const journal = policy && diskStores.journal(policy, SESSION);
  const time = Date.now();
  const effect =
    journal &&
    new DenialBudget(journal, 'payload').spend({ call: String(time), input: '', subject: '', time }, policy.maxDeny);
  return effect === 'deny' && journal?.flush()
    ? { denial: `This call could not be checked: ${cause}. Try it again.`, notices: [], gates: [] }
    : unjudged(cause);
}

/** The verdict when there is no payload to judge. One in an unknown format passes, or a host's update would stop every agent. */
export function judgeUnreadable(
  { fault, limit }: HookInput,
  envelope: Payload,
  host: string,
  policy: Policy | undefined,
): Decision {
  const isBefore = /^(preToolUse|BeforeTool|undefined)$/i.test(String(envelope.hook_event_name));
  let decision = unjudged('its payload is not a JSON object');
  if (fault === 'late') decision = lateDecision(policy);
  if (fault === 'too-large') {
    const cause = `its payload is ${limit ? 'more than the memory at hand can hold' : 'over the limit of 64 MiB'}`;
    decision = isBefore
      ? { denial: `This call is too large to check: ${cause}. Split it into smaller calls.`, notices: [], gates: [] }
      : unjudged(cause);
  }
  const outcome = decision.denial ? 'deny' : 'warn';
  const entry = {
    session: SESSION,
    host,
    call: String(process.pid),
    tool: null,
    phase: 'before',
    outcome,
    gate: LIMITS,
    reason: `payload-${fault}`,
    source: 'agent',
  } as const;
  if (policy) diskStores.log?.(policy, [entry]);
  return decision;
}
