import { GATE_FAILED, stopsCall, type GateResult } from '../contract/decision.js';
import { warnOnly } from './apply-modes.js';
import { askGates } from './ask-gates.js';
import { adviceIn, joinTexts } from './join-messages.js';
import type { PolicyRun } from './policy-run.js';
import { storeResults } from './store-results.js';

// The greeting is what the gates say at the start of a session: what to read, and where the sheet goes.

const KEY = 'greeted';
const SECOND_DELIVERY_MS = 5000;

interface Greeting {
  registration?: string;
  time?: number;
  call?: string;
}

const markGreeted = ({ agent, event: { registration, time, callId } }: PolicyRun): void =>
  agent.journal.add(KEY, { registration, time, call: callId });

function needsGreeting({ agent, event, actions }: PolicyRun): boolean {
  const greeting = agent.journal.last<Greeting | false>(KEY);
  if (!greeting) return true;
  // The host's own read took the greeting, and the model may never see what follows that.
  return (
    event.host.readsBeforeWriting === true &&
    event.phase === 'before' &&
    greeting.call === event.callId &&
    actions.some(({ kind }) => kind === 'write')
  );
}

/** After a compaction, the agent's next event greets it again. */
export const forgetGreeting = ({ agent }: PolicyRun): void => agent.journal.add(KEY, false);

async function greet(run: PolicyRun): Promise<GateResult[]> {
  markGreeted(run);
  const results = (await askGates(run, 'start', [])).map(warnOnly);
  await storeResults(run, results);
  return results;
}

export async function greetAtStart(run: PolicyRun): Promise<void> {
  const { registration, time, host } = run.event;
  const earlier = run.agent.journal.last<Greeting>(KEY);
  const isRepeat = earlier?.registration !== registration && time - (earlier?.time ?? 0) < SECOND_DELIVERY_MS;
  // Where only the last reply is kept, that one must be whole.
  if (!(isRepeat && host.passesOnEveryReply)) run.results.push(...(await greet(run)));
}

/** Start events go missing, so an agent's first event of any kind stands in for one. */
export async function greetLate(runs: PolicyRun[]): Promise<string | undefined> {
  const isDenied = runs.some(({ results }) => results.some(stopsCall));
  const advice = [];
  for (const run of runs.filter(needsGreeting)) {
    // A procedural denial or warning has already said what is owed.
    const wasTold = run.results.some(
      (result) => result.kind === 'procedural' && (stopsCall(result) || result.decision === 'warn'),
    );
    if (wasTold) markGreeted(run);
    else if (!isDenied) advice.push(adviceIn((await greet(run)).filter(({ reason }) => reason !== GATE_FAILED)));
  }
  return joinTexts(advice);
}
