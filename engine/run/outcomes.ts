import { digest } from '../../base/digest.js';
import type { Opinion } from './ask-gates.js';
import { DenialBudget, type Attempt } from './denial-budget.js';
import type { Hearing } from './policy-run.js';
import { isFileAction } from './place-actions.js';

/**
 * What the runner makes of an opinion. `release`: MAX_DENY opens the gate now; `open`: it did so earlier;
 * `unheard`: a prohibition denies the call, so this objection is neither shown nor counted.
 */
export type Effect = 'pass' | 'advise' | 'rewrite' | 'deny' | 'warn' | 'release' | 'open' | 'unheard';

export interface Ruling extends Opinion {
  effect: Effect;
  /** For the person, beside the verdict's own notice. */
  notice?: string;
}

const denies = ({ verdict, mode }: Opinion): boolean => verdict.decision === 'deny' && mode === 'deny';

/** For the phases in which nothing can be stopped any more. */
export const withoutPower = (opinion: Opinion): Ruling => {
  const { decision } = opinion.verdict;
  return { ...opinion, effect: decision === 'deny' ? 'warn' : decision === 'rewrite' ? 'pass' : decision };
};

/** A read must differ from a write of the same file: Cursor reads before every edit, which would restart the count. */
function subjectOf({ event, actions }: Hearing): string {
  const writes = actions.filter(({ kind }) => kind === 'write');
  const parts = (writes.length > 0 ? writes : actions).map((action) =>
    isFileAction(action)
      ? [action.kind, action.path]
      : action.kind === 'run'
        ? [action.program, action.args[0]]
        : event.tool,
  );
  return digest(JSON.stringify(parts));
}

function attemptOf(hearing: Hearing): Attempt {
  const { callId, event } = hearing;
  return { call: callId, input: event.input, subject: subjectOf(hearing), time: event.time };
}

function spendBudget(opinion: Opinion): Pick<Ruling, 'effect' | 'notice'> {
  const { hearing, gate } = opinion;
  const { journal } = hearing.agent;
  const { maxDeny, stateDir } = hearing.policy;
  const effect = new DenialBudget(journal, gate).spend(attemptOf(hearing), maxDeny);
  // Without a journal, neither reads nor denials add up, and the gate would never open.
  if (!journal.flush()) return { effect: 'warn', notice: `${stateDir} can't be written, so "${gate}" only warns.` };
  if (effect !== 'release') return { effect };
  return {
    effect,
    notice: `"${gate}" is released for this agent after ${maxDeny} denials (MAX_DENY). Its demand was not met.`,
  };
}

/** Applies modes and MAX_DENY to what the gates said before a call. */
export function rule(opinions: Opinion[]): Ruling[] {
  const prohibition = opinions.find((opinion) => denies(opinion) && opinion.kind !== 'procedural');
  if (prohibition) {
    return opinions.map((opinion) => ({
      ...opinion,
      effect: opinion === prohibition ? 'deny' : opinion.verdict.decision === 'deny' ? 'unheard' : 'pass',
    }));
  }
  // A gate may have spoken once for each group of files, but a call counts once.
  const sameGate = (a: Opinion, b: Opinion): boolean => a.hearing === b.hearing && a.gate === b.gate;
  const rulings: Ruling[] = [];
  for (const opinion of opinions) {
    const { verdict, mode, kind, hearing, gate } = opinion;
    if (denies(opinion)) {
      const earlier = rulings.find((ruling) => sameGate(ruling, opinion) && denies(ruling));
      rulings.push({
        ...opinion,
        ...(earlier ? { effect: earlier.effect === 'release' ? 'open' : earlier.effect } : spendBudget(opinion)),
      });
      continue;
    }
    if (
      kind === 'procedural' &&
      verdict.decision === 'pass' &&
      !opinions.some((other) => sameGate(other, opinion) && denies(other))
    ) {
      new DenialBudget(hearing.agent.journal, gate).passed(attemptOf(hearing), verdict.satisfied === true);
    }
    rulings.push(
      verdict.decision === 'rewrite' && mode === 'deny' ? { ...opinion, effect: 'rewrite' } : withoutPower(opinion),
    );
  }
  return rulings;
}
