// A host that times a hook out lets the call run, so the runner stops asking gates well before that.
import type { Gate } from '../contract/gate.js';
import { deny, pass, type Verdict } from '../contract/verdict.js';
import type { GateGroup } from './gate-groups.js';
import type { PolicyRun } from './policy-run.js';

/** A gate may search until its time is up. Those after it are still asked, since most need a millisecond. */
const RESERVE_MS = 800;

const MESSAGE =
  'This call could not be checked in time. Try it again, and if it names many files, split it into smaller calls.';

export const isOutOfTime = (run: PolicyRun): boolean => run.timeLeft() <= -RESERVE_MS;

function couldDeny({ kind, traits = {} }: Gate, { setting, actions }: GateGroup): boolean {
  if (setting.mode !== 'deny' || traits.guesses) return false;
  if (traits.judges === 'guarded-writes') return actions.some((action) => action.kind === 'write' && action.guarded);
  return kind === 'prohibition' || (kind === 'procedural' && actions.some((action) => action.kind === 'write'));
}

/** Stands in for the verdict of a gate that there was no time to ask. What that gate might have denied is denied. */
export const notAsked = (gate: Gate, group: GateGroup, canStopCall: boolean): Verdict =>
  canStopCall && couldDeny(gate, group)
    ? deny(MESSAGE, { reason: 'deny-out-of-time', cutShort: 'time' })
    : pass({ cutShort: 'time' });
