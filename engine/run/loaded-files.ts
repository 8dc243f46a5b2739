import type { PlacedAction } from '../contract/actions.js';
import type { PolicyRun } from './policy-run.js';

// A host may report that a file's text went to the model, in an event that belongs to no tool call.

/** The event after a call may never come. */
const LONGEST_READ_MS = 60_000;

const keyOf = (path: string): string => `reading ${path}`;

const toolReads = (actions: PlacedAction[]): string[] =>
  actions.flatMap((action) => (action.kind === 'read' && action.via === 'tool' ? [action.path] : []));

/**
 * A host that reads before writing reports its own reads like the agent's, and only their call ids tell them apart. So while
 * a call is reading a file, that call's events decide.
 */
export function markReadsUnderWay({ event, agent, actions }: PolicyRun): void {
  if (!event.host.readsBeforeWriting) return;
  for (const path of toolReads(actions)) agent.journal.add(keyOf(path), event.phase === 'before' ? event.time : 0);
}

export const isReadUnderWay = ({ event, agent, actions }: PolicyRun): boolean =>
  toolReads(actions).some((path) => event.time - (agent.journal.last<number>(keyOf(path)) ?? 0) < LONGEST_READ_MS);

export function creditLoadedFiles({ agent, actions }: PolicyRun): void {
  for (const action of actions)
    if (action.kind === 'read' && !action.uncertain) agent.history.recordRead(action, undefined);
}
