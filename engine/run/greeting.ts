import { applyRulings, judgementOf } from './store-results.js';
import { askGates } from './ask-gates.js';
import type { Hearing } from './policy-run.js';
import { joinParagraphs } from './paragraphs.js';
import { withoutPower, type Ruling } from './outcomes.js';

// The greeting is what the gates say at the start of a session: what to read, and where the sheet goes.

const KEY = 'greeted';
const SECOND_DELIVERY_MS = 5000;

interface Greeting {
  registration?: string;
  time?: number;
  call?: string;
}

const markGreeted = ({ agent, event: { registration, time, callId } }: Hearing): void =>
  agent.journal.add(KEY, { registration, time, call: callId });

function needsGreeting({ agent, event, actions }: Hearing): boolean {
  const greeting = agent.journal.last<Greeting | false>(KEY);
  if (!greeting) return true;
  // Cursor's hidden Read took the greeting, and the model may never see what follows that.
  return (
    event.host === 'cursor' &&
    event.phase === 'before' &&
    greeting.call === event.callId &&
    actions.some(({ kind }) => kind === 'write')
  );
}

/** After a compaction, the agent's next event greets it again. */
export const forgetGreeting = ({ agent }: Hearing): void => agent.journal.add(KEY, false);

async function greet(hearing: Hearing): Promise<Ruling[]> {
  markGreeted(hearing);
  return applyRulings((await askGates(hearing, 'start', [])).map(withoutPower));
}

export async function greetAtStart(hearing: Hearing): Promise<Ruling[]> {
  const { registration, time, host } = hearing.event;
  const earlier = hearing.agent.journal.last<Greeting>(KEY);
  // Copilot passes on the answers of both its registrations. Cursor keeps only the last, so that must be whole.
  const isRepeat =
    host === 'copilot' && earlier?.registration !== registration && time - (earlier?.time ?? 0) < SECOND_DELIVERY_MS;
  return isRepeat ? [] : greet(hearing);
}

/** Start events go missing, so an agent's first event of any kind stands in for one. */
export async function greetLate(hearings: Hearing[], rulings: Ruling[]): Promise<string | undefined> {
  const isDenied = rulings.some(({ effect }) => effect === 'deny');
  const advice = [];
  for (const hearing of hearings.filter(needsGreeting)) {
    // A procedural denial or warning has already said what is owed.
    const wasTold = rulings.some(
      (ruling) =>
        ruling.hearing === hearing && ruling.kind === 'procedural' && ['deny', 'warn'].includes(ruling.effect),
    );
    if (wasTold) markGreeted(hearing);
    else if (!isDenied) advice.push(judgementOf((await greet(hearing)).filter(({ crashed }) => !crashed)).advice);
  }
  return joinParagraphs(advice);
}
