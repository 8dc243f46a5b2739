import { baseName, joinPath, parentFolder, realPath, relativeTo } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import { askDemands, askGates, type Opinion } from './ask-gates.js';
import type { Mode } from '../contract/gate.js';
import type { Hearing } from './policy-run.js';
import { isFileAction } from './place-actions.js';
import { deny } from '../contract/verdict.js';

const GIT_LIMIT_MS = 1000;

// Programs that do nothing beyond the reads and writes already listed for them.
const CARRIERS = ['cat', 'nl', 'head', 'tail', 'sed', 'echo', 'printf', 'tee', 'mkdir', 'cd', 'apply_patch'];

export const objects = ({ verdict }: Opinion): boolean => verdict.decision === 'deny' || verdict.decision === 'advise';

/** Clears `guarded` on the files that git ignores. */
async function unguardIgnored(hearing: Hearing, actions: PlacedAction[]): Promise<PlacedAction[]> {
  const files = actions.flatMap((action) =>
    isFileAction(action) && action.guarded && action.file ? [action.file] : [],
  );
  if (files.length === 0) return actions;
  const { ignoredFiles } = await import('../../base/git.lazy.js');
  const ignored = new Set(ignoredFiles(hearing.policy.root, files, Math.min(GIT_LIMIT_MS, hearing.timeLeft())));
  return actions.map((action) =>
    isFileAction(action) && ignored.has(action.file ?? '') ? { ...action, guarded: false } : action,
  );
}

/** Tells which actions some gate demands, under any of the policies, so that no other gate refuses them. */
async function demandTest(hearings: Hearing[]): Promise<(action: PlacedAction) => boolean> {
  const demands = await Promise.all(hearings.map(askDemands));
  // A link put in a demanded file's place must not open up its target.
  const writes = demands
    .flatMap((demand) => demand.writes)
    .map((path) => joinPath(realPath(parentFolder(path)), baseName(path)));
  const reads = [...writes, ...demands.flatMap((demand) => demand.reads).map((path) => realPath(path))];
  return (action) => {
    if (action.kind === 'read') return reads.includes(action.path);
    if (action.kind !== 'write') return false;
    return action.change === 'mkdir'
      ? writes.some((path) => relativeTo(action.path, path))
      : writes.includes(action.path);
  };
}

/** The engine's own objections: a call too large to examine, and writes under a config that was never valid. */
function engineOpinions(hearing: Hearing): Opinion[] {
  const { policy, actions } = hearing;
  const overLimit = actions.find((action) => action.kind === 'unknown' && action.cause === 'limit');
  if (overLimit?.kind === 'unknown') {
    const settings = [policy.gates, ...policy.overrides.map(({ gates }) => gates)].flatMap((gates) =>
      Object.values(gates),
    );
    const mode: Mode = settings.some((setting) => setting.mode === 'deny') ? 'deny' : 'warn';
    const verdict = deny(`This call is too large to check: ${overLimit.detail}. Split it into smaller calls.`, {
      reason: 'deny-limit',
    });
    return [{ hearing, gate: 'limits', kind: 'prohibition', mode, verdict }];
  }
  const isBlocked = (action: PlacedAction): boolean =>
    action.kind === 'write' && action.path !== realPath(policy.configFile);
  if (!policy.neverValid || !actions.some(isBlocked)) return [];
  const message = `The policy can't be loaded, so writes wait.\n${policy.fault}\nRepair ${hearing.project.show(policy.configFile)}, then try again.`;
  return [
    {
      hearing,
      gate: 'config',
      kind: 'procedural',
      mode: 'deny',
      verdict: deny(message, { reason: 'deny-broken-config' }),
    },
  ];
}

/** Asks again without git-ignored and demanded files. Finding those is too slow for every call, so it waits for an objection. */
async function secondOpinions(
  hearing: Hearing,
  first: Opinion[],
  isDemanded: (action: PlacedAction) => boolean,
): Promise<Opinion[]> {
  const before = hearing.actions;
  if (before.some((action) => action.kind === 'write')) hearing.actions = await unguardIgnored(hearing, before);
  const rest = hearing.actions.filter((action) => !isDemanded(action));
  if (rest.length === before.length && rest.every((action, index) => action === before[index])) return first;
  const onlyDemanded =
    rest.length < before.length && rest.every((action) => action.kind === 'run' && CARRIERS.includes(action.program));
  return onlyDemanded ? first.filter((opinion) => !objects(opinion)) : askGates(hearing, 'before', rest);
}

/** What every gate of every policy says before a call. */
export async function opinionsBefore(hearings: Hearing[]): Promise<Opinion[]> {
  const opinions: Opinion[] = [];
  for (const hearing of hearings) {
    const first = await askGates(hearing, 'before', hearing.actions);
    const needsSecondLook = first.some(objects) && hearing.actions.some(isFileAction);
    opinions.push(
      ...engineOpinions(hearing),
      ...(needsSecondLook ? await secondOpinions(hearing, first, await demandTest(hearings)) : first),
    );
  }
  return opinions;
}
