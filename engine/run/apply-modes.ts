import { digest } from '../../base/digest.js';
import { GATE_FAILED, type GateResult } from '../contract/decision.js';
import { DenialBudget, type Attempt } from './denial-budget.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';

const denies = ({ decision, mode }: GateResult): boolean => decision === 'deny' && mode === 'deny';

export const prohibits = (result: GateResult): boolean => denies(result) && result.kind !== 'procedural';

/** For warn mode, and for the events at which nothing can be stopped: a denial becomes a warning, and a rewrite is dropped. */
export function warnOnly(result: GateResult): GateResult {
  if (result.decision === 'deny') result.decision = 'warn';
  if (result.decision === 'rewrite') Object.assign(result, { decision: 'pass', saves: undefined });
  return result;
}

/** A read must differ from a write of the same file, or a host's own read before each edit would restart the count. */
function attemptOf({ event, actions, callId }: PolicyRun): Attempt {
  const writes = actions.filter(({ kind }) => kind === 'write');
  const parts = (writes.length > 0 ? writes : actions).map((action) =>
    isFileAction(action)
      ? [action.kind, action.path]
      : action.kind === 'run'
        ? [action.program, action.args[0]]
        : event.tool,
  );
  return { call: callId, input: event.input, subject: digest(JSON.stringify(parts)), time: event.time };
}

function countDenial(run: PolicyRun, result: GateResult): void {
  const { gate, notices } = result;
  const { maxDeny, stateDir } = run.policy;
  const effect = new DenialBudget(run.agent.journal, gate).spend(attemptOf(run), maxDeny);
  if (!run.agent.journal.flush()) {
    // Without a journal, neither reads nor denials add up, and the gate would never open.
    warnOnly(result);
    notices.unshift({ text: `${stateDir} can't be written, so "${gate}" only warns.` });
  } else if (effect !== 'deny') {
    Object.assign(result, { decision: 'released', justReleased: effect === 'release' });
    const text = `"${gate}" is released for this agent after ${maxDeny} denials (MAX_DENY). Its demand was not met.`;
    if (effect === 'release') notices.unshift({ text, personOnly: true });
  }
}

function applyBudgets(run: PolicyRun): void {
  const denials = run.results.filter(denies);
  for (const result of run.results) {
    // A gate may have spoken once for each group of files, but a call counts once.
    const firstDenial = denials.find(({ gate }) => gate === result.gate);
    if (result === firstDenial) countDenial(run, result);
    else if (firstDenial && denies(result)) result.decision = firstDenial.decision;
    else if (result.decision === 'pass' && result.kind === 'procedural' && !firstDenial)
      new DenialBudget(run.agent.journal, result.gate).passed(attemptOf(run), result.satisfied === true);
    else if (result.mode !== 'deny') warnOnly(result);
  }
}

/** Applies modes and MAX_DENY to what the gates said before a call. The first prohibition overrules all else. */
export function applyModes(runs: PolicyRun[]): void {
  const results = runs.flatMap((run) => run.results);
  const prohibition = results.find(prohibits);
  if (!prohibition) return runs.forEach(applyBudgets);
  for (const result of results) {
    if (result.decision === 'deny') result.overruled = result !== prohibition;
    else if (result.reason !== GATE_FAILED) result.decision = 'pass';
  }
}
