import { statOf } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import type { Hearing } from './policy-run.js';

const FORMATTER_TASK = /format|fmt|lint|prettier|fix/i;
// File times come from a coarser clock than Date.now().
const CLOCK_SLACK_MS = 10;

/** Left by the event before a call for the event after it. */
export interface Handover {
  /** When the call was let through. */
  time: number;
  advice?: string;
}

const handoverKey = ({ callId, event }: Hearing): string => `running ${callId} ${event.input}`;

/** Whether the call may change files that its actions don't name. */
export const hasUnseenEffects = (actions: PlacedAction[]): boolean =>
  actions.some((action) => action.kind === 'unknown' && action.cause !== 'tool' && action.cause !== 'limit');

export function leaveHandover(hearing: Hearing, advice: string | undefined): void {
  const mayWriteByShell =
    hearing.event.command !== undefined && hearing.actions.some(({ kind }) => kind === 'write' || kind === 'unknown');
  if (advice || mayWriteByShell)
    hearing.agent.journal.add(handoverKey(hearing), { time: Date.now() - CLOCK_SLACK_MS, advice });
}

export function takeHandover(hearing: Hearing): Handover | undefined {
  const { command, adviceComesLate } = hearing.event;
  return command !== undefined || adviceComesLate
    ? hearing.agent.journal.last<Handover>(handoverKey(hearing))
    : undefined;
}

/** Credits the reads and writes of a call that has ended. */
export function recordResult(
  { event, agent: { history }, actions, callId }: Hearing,
  handover: Handover | undefined,
): void {
  const succeeded = event.result?.succeeded === true;
  for (const action of actions) {
    try {
      if (action.kind === 'read' && succeeded && !action.uncertain)
        history.recordRead(action, callId, event.result?.evidence);
      if (action.kind !== 'write' || action.change !== 'write') continue;
      // A line such as `cat > a.ts <<EOF ... && npm test` can fail after its write.
      const landed = succeeded || (statOf(action.path)?.mtimeMs ?? 0) >= (handover?.time ?? Infinity);
      if (landed) history.recordWrite(action.path, action.formatter === true);
    } catch {
      // The file went away or can't be opened, so there is nothing to credit.
    }
  }
  const formatsFolder = actions.some((action) => action.kind === 'write' && action.formatter && action.recursive);
  if (handover && (formatsFolder || (hasUnseenEffects(actions) && FORMATTER_TASK.test(event.command ?? '')))) {
    history.recordFormatterRun({ from: handover.time, to: event.time });
  }
}
