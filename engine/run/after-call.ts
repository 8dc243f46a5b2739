import { statOf } from '../../base/paths.js';
import { FORMATTER_TASK, hasUnseenEffects } from '../changes/watch-calls.js';
import { CLOCK_SLACK_MS } from '../changes/watch-scope.js';
import { warnOnly } from './apply-modes.js';
import { askGates, closedGates } from './ask-gates.js';
import type { PolicyRun } from './policy-run.js';
import { storeResults } from './store-results.js';
import { noteChanges } from './unseen-changes.js';

const FEW_FILES = 4;

/** Left by the event before a call for the event after it. */
interface Handover {
  /** When the call was let through. */
  time: number;
  advice?: string;
}

const handoverKey = ({ callId, event }: PolicyRun): string => `running ${callId} ${event.input}`;

export function leaveHandover(run: PolicyRun, advice: string | undefined): void {
  const mayWriteByShell =
    run.event.command !== undefined && run.actions.some(({ kind }) => kind === 'write' || kind === 'unknown');
  if (advice || mayWriteByShell) run.agent.journal.add(handoverKey(run), { time: Date.now() - CLOCK_SLACK_MS, advice });
}

/** Credits the reads and writes of a call that has ended. */
function recordResult({ event, agent: { history }, actions, callId }: PolicyRun, handover: Handover | undefined): void {
  const succeeded = event.result?.succeeded === true;
  const showedMany = actions.filter(({ kind }) => kind === 'read').length > FEW_FILES;
  for (const action of actions) {
    try {
      if (action.kind === 'read' && (action.found || (succeeded && !action.uncertain)))
        history.recordRead(action, callId, showedMany);
      if (action.kind !== 'write' || action.change !== 'write') continue;
      // A line such as `cat > a.ts <<EOF ... && npm test` can fail after its write.
      const landed = succeeded || (statOf(action.path)?.mtimeMs ?? 0) >= (handover?.time ?? Infinity);
      if (landed) history.recordWrite(action);
    } catch {
      // The file went away or can't be opened, so there is nothing to credit.
    }
  }
  const formatsFolder = actions.some((action) => action.kind === 'write' && action.formatter && action.recursive);
  if (handover && (formatsFolder || (hasUnseenEffects(actions) && FORMATTER_TASK.test(event.command ?? '')))) {
    history.recordFormatterRun({ from: handover.time, to: event.time });
  }
}

/** So that one gate's good news isn't followed by another gate's denial. */
async function addWhatIsOwed(run: PolicyRun): Promise<void> {
  const news = run.results.find(({ saysOpen }) => saysOpen);
  if (!news) return;
  const owed = [...(await closedGates(run))].flatMap(([gate, step]) => (gate === news.gate ? [] : step));
  if (owed.length > 0) news.message += `\nBefore you edit, you still have to ${owed.join(', and ')}.`;
}

/** Returns the advice that has waited since before the call. */
export async function afterCall(run: PolicyRun): Promise<string | undefined> {
  const { event, agent, actions } = run;
  const mayHaveHandover = event.command !== undefined || event.host.adviceComesLate;
  const handover = mayHaveHandover ? agent.journal.last<Handover>(handoverKey(run)) : undefined;
  recordResult(run, handover);
  // Kept even if a slow gate gets this process killed.
  agent.journal.flush();
  run.results.push(...(await askGates(run, 'after', actions)).map(warnOnly));
  await storeResults(run, run.results);
  await addWhatIsOwed(run);
  await noteChanges(run, handover?.time);
  return handover?.advice;
}
