import { baseName, joinPath, parentFolder, realPath, relativeTo } from '../../base/paths.js';
import type { PlacedAction, RunAction, Write } from '../contract/actions.js';
import { stopsCall, type GateResult } from '../contract/decision.js';
import type { Gate } from '../contract/gate.js';
import { applyModes, prohibits } from './apply-modes.js';
import { askDemands, askGates } from './ask-gates.js';
import { gateIds } from './gate-groups.js';
import { isOutOfTime } from './out-of-time.js';
import { ownDenials } from './own-denials.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';
import { markRepeatedWarnings } from './repeated-warnings.js';
import { storeResults } from './store-results.js';

const GIT_LIMIT_MS = 1000;

type ActionTest = (action: PlacedAction) => boolean;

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
async function demandTest(runs: PolicyRun[]): Promise<ActionTest> {
  const demands = (await Promise.all(runs.map(askDemands))).flat();
  // A link put in a demanded file's place must not open up its target.
  const writes = demands
    .flatMap((demand) => demand.writes ?? [])
    .map((path) => joinPath(realPath(parentFolder(path)), baseName(path)));
  let reads: Set<string> | undefined;
  return (action) => {
    if (action.kind === 'read') {
      // There may be a hub for each of thousands of packages.
      reads ??= new Set([...writes, ...demands.flatMap((demand) => demand.reads ?? []).map((path) => realPath(path))]);
      return reads.has(action.path);
    }
    if (action.kind !== 'write') return false;
    return action.change === 'mkdir'
      ? writes.some((path) => relativeTo(action.path, path))
      : writes.includes(action.path);
  };
}

/** After an objection, the gates are asked again without git-ignored and demanded files. Finding those is too slow for every call. */
async function askBefore(
  run: PolicyRun,
  prohibitions: boolean,
  demanded: () => Promise<ActionTest>,
): Promise<GateResult[]> {
  const asked = run.actions;
  const wanted = (_: string, gate?: Gate): boolean => (gate?.kind === 'prohibition') === prohibitions;
  const first = await askGates(run, 'before', asked, wanted);
  if (!first.some(objects) || !asked.some(isFileAction) || isOutOfTime(run)) return first;
  const isDemanded = await demanded();
  run.actions = await unguardIgnored(run);
  let rest = run.actions.filter((action) => !isDemanded(action));
  if (rest.length === asked.length && rest.every((action, index) => action === asked[index])) return first;
  // The programs that print or write the demanded files go with them. Any other on the line is judged as usual.
  if (rest.every(({ kind }) => kind === 'run')) rest = rest.filter((action) => !(action as RunAction).carrier);
  return rest.length > 0 ? askGates(run, 'before', rest, wanted) : first.filter((result) => !objects(result));
}

/** The prohibitions of every policy come first. Once one denies the call, nothing that other gates say would be heard. */
async function askInOrder(runs: PolicyRun[]): Promise<void> {
  let test: Promise<ActionTest> | undefined;
  const demanded = (): Promise<ActionTest> => (test ??= demandTest(runs));
  const answers: GateResult[][] = [];
  for (const run of runs) answers.push([...(await ownDenials(run)), ...(await askBefore(run, true, demanded))]);
  const isProhibited = answers.some((results) => results.some(prohibits));
  for (const [index, run] of runs.entries()) {
    const results = [...(answers[index] ?? []), ...(isProhibited ? [] : await askBefore(run, false, demanded))];
    // Messages keep the order of the gates, after the engine's own.
    const order = gateIds(run.policy);
    run.results.unshift(...results.sort((a, b) => order.indexOf(a.gate) - order.indexOf(b.gate)));
  }
}

export async function beforeCall(runs: PolicyRun[]): Promise<void> {
  const writesOf = ({ actions }: PolicyRun): Write[] => actions.filter((action) => action.kind === 'write');
  for (const run of runs) {
    const { callId } = run.event;
    if (callId) for (const { path } of writesOf(run)) run.agent.history.discardHiddenRead(path, callId);
  }
  await askInOrder(runs);
  applyModes(runs);
  const isAllowed = !runs.some(({ results }) => results.some(stopsCall));
  for (const run of runs) await storeResults(run, run.results, isAllowed);
  if (isAllowed) runs.forEach(markRepeatedWarnings);
  if (isAllowed) for (const run of runs) run.agent.history.prepareWrites(writesOf(run));
}
