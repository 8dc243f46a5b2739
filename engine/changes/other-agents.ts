import { readdirSync } from 'node:fs';
import { parentFolder, statOf } from '../../base/paths.js';
import type { Journal } from '../../state/journal.js';
import { journalPath } from '../../state/locations.js';
import type { PolicyRun } from '../run/policy-run.js';
import { TURN_END, WATCH, type Watch } from './ledger.js';

/** A call that the person declined has no event after it, so an open one can't count for good. */
export const LONGEST_CALL_MS = 10 * 60_000;

/** The journals of the other agents in this checkout that were written since `time`. */
export function otherJournals({ policy, agent, stores }: PolicyRun, time: number): Journal[] {
  const folder = parentFolder(journalPath(policy.stateDir, agent.id));
  const recent = (statOf(folder) ? readdirSync(folder) : []).filter(
    (name) => (statOf(`${folder}/${name}`)?.mtimeMs ?? 0) >= time,
  );
  const ids = new Set(recent.map((name) => name.slice(0, name.indexOf('.'))));
  return [...ids].filter((id) => id !== agent.id).map((id) => stores.journal(policy, id));
}

/** One agent's calls that ran at any time after `since`. */
export function callsSince(journal: Journal, since: number): (Watch & { to: number })[] {
  const turnEnd = journal.last<{ time: number }>(TURN_END)?.time ?? 0;
  const calls = new Map<string, Watch & { to: number }>();
  for (const watch of journal.newestFirst<Watch>(WATCH)) {
    if ((watch.to ?? watch.from) < since - LONGEST_CALL_MS) break;
    const to = watch.to ?? (turnEnd > watch.from ? turnEnd : watch.from + LONGEST_CALL_MS);
    if (!calls.has(watch.call)) calls.set(watch.call, { ...watch, to });
  }
  return [...calls.values()].filter(({ to }) => to >= since);
}
