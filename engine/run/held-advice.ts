import type { GateResult } from '../contract/decision.js';
import { adviceIn } from './join-messages.js';
import type { PolicyRun } from './policy-run.js';

// A host that hides a read's range also reads each file by itself before an edit, and only the next call tells which
// of the two a read was. So advice about such a read waits for that call.

const KEY = 'held advice';

interface Held {
  call: string;
  advice: string;
}

/** Returns the advice that has waited, unless this call is the edit that the read was for. Holds back this call's own. */
export function exchangeHeldAdvice(run: PolicyRun, isDenied: boolean): string | undefined {
  const {
    agent: { journal },
    actions,
    callId,
    event,
  } = run;
  const held = event.host.readsBeforeWriting ? journal.last<Held | false>(KEY) : undefined;
  const mayBeHidden = actions.length > 0 && actions.every((action) => action.kind === 'read' && action.rangeHidden);
  const own = mayBeHidden ? run.results.filter(({ decision }) => decision === 'advise') : [];
  const advice = adviceIn(own);
  for (const result of own)
    Object.assign(result, { decision: 'pass', reason: 'advice-held' } satisfies Partial<GateResult>);
  const isSettled = held && (held.call === callId ? !mayBeHidden : !isDenied);
  if (advice) journal.add(KEY, { call: callId, advice });
  else if (isSettled) journal.add(KEY, false);
  return isSettled && held.call !== callId ? held.advice : undefined;
}
