import { lstatSync } from 'node:fs';
import { differs, versionOnDisk, type FileChange } from '../../base/changes/version.js';
import { statOf } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import type { PolicyRun } from '../run/policy-run.js';
import { keep, lastSnapshot, recall, stepsSince, TURN_END, WATCH, type Watch } from './ledger.js';
import { CLOCK_SLACK_MS, isProjectFile, isWatching, noteUnwatched } from './watch-scope.js';

export const FORMATTER_TASK = /format|fmt|lint|prettier|fix/i;
const SNAPSHOT_LIFE_MS = 60_000;
const MAX_OPEN_CALLS = 200;

/** Whether the call may change files that its actions don't name. */
export const hasUnseenEffects = (actions: PlacedAction[]): boolean =>
  actions.some((action) => action.kind === 'unknown' && action.cause !== 'tool' && action.cause !== 'limit');

/** The same, or its writes may have landed in another folder than the one that they were judged for. */
export const mayWriteUnseen = ({ actions, event }: PolicyRun): boolean =>
  hasUnseenEffects(actions) ||
  (event.host.hidesShellFolder === true && event.command !== undefined && actions.some(({ kind }) => kind === 'write'));

/** A host's own tools that have no mapping change no files, but an MCP server's may. */
const mayChangeAnyFile = (run: PolicyRun): boolean =>
  mayWriteUnseen(run) ||
  run.actions.some((action) =>
    action.kind === 'write' ? action.recursive : action.kind === 'unknown' && /^mcp/i.test(run.event.tool),
  );

/** Asking git before every script would slow a passing call, so the last snapshot serves while nothing speaks against it. */
function needsSnapshot(run: PolicyRun): boolean {
  const { journal } = run.agent;
  const snapshot = lastSnapshot(run);
  if (!snapshot || snapshot.time <= (journal.last<{ time: number }>(TURN_END)?.time ?? 0)) return true;
  if (!snapshot.files) return false;
  // A formatter is the likeliest to rewrite a file that a person is working on.
  if (Date.now() - snapshot.time > SNAPSHOT_LIFE_MS || FORMATTER_TASK.test(run.event.command ?? '')) return true;
  const knownAt = new Map(Object.keys(snapshot.files).map((path) => [path, snapshot.time]));
  for (const { time, steps } of stepsSince(journal, snapshot.time).reverse())
    for (const { path } of steps) knownAt.set(path, time);
  return [...knownAt].some(([path, time]) => (statOf(path, lstatSync)?.ctimeMs ?? 0) > time - CLOCK_SLACK_MS);
}

/** Before a call that will run: notes the files as they are, so that what the call does to them can be told from the rest. */
export async function startWatch(run: PolicyRun): Promise<void> {
  if (!isWatching(run)) return;
  const paths = run.actions
    .flatMap((action) => (action.kind === 'write' && action.change !== 'mkdir' ? action.path : []))
    .filter((path) => isProjectFile(run, path));
  const anyFile = mayChangeAnyFile(run) || undefined;
  if (paths.length === 0 && !anyFile) return;
  try {
    if (anyFile && needsSnapshot(run)) await (await import('./tree-changes.lazy.js')).takeSnapshot(run);
    const files = Object.fromEntries(paths.map((path) => [path, keep(run, path, versionOnDisk(path))]));
    const watch: Watch = { call: run.callId, from: Date.now() - CLOCK_SLACK_MS, files, anyFile };
    run.agent.journal.add(WATCH, watch);
  } catch (error) {
    noteUnwatched(run, error);
  }
}

/** After a call: its watch, if it has one. */
export function endWatch(run: PolicyRun): Watch | undefined {
  if (!isWatching(run) || !run.actions.some(({ kind }) => kind === 'write' || kind === 'unknown')) return undefined;
  let looked = 0;
  for (const watch of run.agent.journal.newestFirst<Watch>(WATCH)) {
    if (++looked > MAX_OPEN_CALLS) break;
    if (watch.call !== run.callId) continue;
    // Another registration has delivered this event, and its changes are recorded.
    if (watch.to) return undefined;
    run.agent.journal.add(WATCH, { ...watch, to: Date.now() });
    return watch;
  }
  return undefined;
}

/** What became of the files that the call named. A tool that failed changed none, but a command may have. */
export function namedChanges(run: PolicyRun, { files }: Watch): FileChange[] {
  if (run.event.command === undefined && !run.event.result?.succeeded) return [];
  return Object.entries(files)
    .map(([path, id]) => ({ path, before: recall(run, id), after: versionOnDisk(path) }))
    .filter(differs);
}
