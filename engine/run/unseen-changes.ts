import { lastSnapshot, recordSteps } from '../changes/ledger.js';
import { endWatch, mayWriteUnseen, namedChanges } from '../changes/watch-calls.js';
import { noteUnwatched } from '../changes/watch-scope.js';
import { closedGates } from './ask-gates.js';
import type { PolicyRun } from './policy-run.js';

async function recordAndReport(run: PolicyRun, commandStart: number | undefined): Promise<void> {
  const watch = endWatch(run);
  const bringsWork = run.policy.builtIns.bringsOthersWork(run.actions);
  if (watch) recordSteps(run, namedChanges(run, watch), bringsWork);
  // Kept even if git or a slow gate gets this process killed.
  run.agent.journal.flush();

  const closed = commandStart !== undefined && mayWriteUnseen(run) ? [...(await closedGates(run)).keys()] : [];
  const knowsBefore = watch?.anyFile === true && lastSnapshot(run)?.files !== undefined;
  if (watch?.anyFile && !knowsBefore) noteUnwatched(run, 'the uncommitted files could not be listed');
  const since = watch?.from ?? commandStart;
  if (since === undefined || (!knowsBefore && closed.length === 0)) return;

  const { changes, brought } = await (await import('../changes/tree-changes.lazy.js')).changesSince(run, since);
  const isOwn = knowsBefore && !bringsWork && !brought;
  if (isOwn) recordSteps(run, changes, false);
  run.agent.journal.flush();
  if (changes.length > 0)
    await (await import('../changes/script-findings.lazy.js')).reportChanges(run, changes, { closed, isOwn });
}

/** After a call: records what it changed, and reports what a script or the like changed past the gates. */
export const noteChanges = (run: PolicyRun, commandStart: number | undefined): Promise<void> =>
  recordAndReport(run, commandStart).catch((error) => noteUnwatched(run, error));
