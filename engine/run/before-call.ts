import { baseName, joinPath, parentFolder, realPath, relativeTo } from '../../base/paths.js';
import type { PlacedAction, RunAction, Write } from '../contract/actions.js';
import { stopsCall, type GateResult } from '../contract/decision.js';
import { applyModes } from './apply-modes.js';
import { askDemands, askGates } from './ask-gates.js';
import { ownDenials } from './own-denials.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';
import { markRepeatedWarnings } from './repeated-warnings.js';
import { storeResults } from './store-results.js';

const GIT_LIMIT_MS = 1000;

const objects = ({ decision }: GateResult): boolean => decision === 'deny' || decision === 'advise';

/** Clears `guarded` on the files that git ignores. */
async function unguardIgnored(run: PolicyRun): Promise<PlacedAction[]> {
  const { actions, policy, stores } = run;
  const files = actions.flatMap((action) => (isFileAction(action) && action.guarded && action.file) || []);
  if (files.length === 0 || !actions.some(({ kind }) => kind === 'write')) return actions;
  const ignored = new Set(
    stores.ignored?.(files) ??
      (await import('../../base/git.lazy.js')).ignoredFiles(policy.root, files, Math.min(GIT_LIMIT_MS, run.timeLeft())),
  );
  return actions.map((action) =>
    isFileAction(action) && ignored.has(action.file ?? '') ? { ...action, guarded: false } : action,
  );
}

/** Tells which actions some gate demands, under any of the policies, so that no other gate refuses them. */
async function demandTest(runs: PolicyRun[]): Promise<(action: PlacedAction) => boolean> {
  const demands = (await Promise.all(runs.map(askDemands))).flat();
  // A link put in a demanded file's place must not open up its target.
  const writes = demands
    .flatMap((demand) => demand.writes ?? [])
    .map((path) => joinPath(realPath(parentFolder(path)), baseName(path)));
  const reads = [...writes, ...demands.flatMap((demand) => demand.reads ?? []).map((path) => realPath(path))];
  return (action) => {
    if (action.kind === 'read') return reads.includes(action.path);
    if (action.kind !== 'write') return false;
    return action.change === 'mkdir'
      ? writes.some((path) => relativeTo(action.path, path))
      : writes.includes(action.path);
  };
}

/** After an objection, the gates are asked again without git-ignored and demanded files. Finding those is too slow for every call. */
async function askBefore(run: PolicyRun, runs: PolicyRun[]): Promise<GateResult[]> {
  const asked = run.actions;
  const first = await askGates(run, 'before', asked);
  if (!first.some(objects) || !asked.some(isFileAction)) return first;
  const isDemanded = await demandTest(runs);
  run.actions = await unguardIgnored(run);
  let rest = run.actions.filter((action) => !isDemanded(action));
  if (rest.length === asked.length && rest.every((action, index) => action === asked[index])) return first;
  // The programs that print or write the demanded files go with them. Any other on the line is judged as usual.
  if (rest.every(({ kind }) => kind === 'run')) rest = rest.filter((action) => !(action as RunAction).carrier);
  return rest.length > 0 ? askGates(run, 'before', rest) : first.filter((result) => !objects(result));
}

export async function beforeCall(runs: PolicyRun[]): Promise<void> {
  const writesOf = ({ actions }: PolicyRun): Write[] => actions.filter((action) => action.kind === 'write');
  for (const run of runs) {
    const { callId } = run.event;
    if (callId) for (const { path } of writesOf(run)) run.agent.history.discardHiddenRead(path, callId);
  }
  for (const run of runs) {
    const results = await askBefore(run, runs);
    run.results.unshift(...(await ownDenials(run)), ...results);
  }
  applyModes(runs);
  const isAllowed = !runs.some(({ results }) => results.some(stopsCall));
  for (const run of runs) await storeResults(run, run.results, isAllowed);
  if (isAllowed) runs.forEach(markRepeatedWarnings);
  if (isAllowed) for (const run of runs) run.agent.history.prepareWrites(writesOf(run));
}
