import { realPath } from '../../base/paths.js';
import type { PlacedAction, UnknownCause } from '../contract/actions.js';
import { resultOf, type GateResult } from '../contract/decision.js';
import type { GateEvent } from '../contract/event.js';
import type { Mode } from '../contract/gate.js';
import { deny, pass } from '../contract/verdict.js';
import { loadGate } from './ask-gates.js';
import { gatesOnAnywhere } from './gate-groups.js';
import type { PolicyRun } from './policy-run.js';

// The engine's own denials are logged under these names, where a gate's id would stand.
export const LIMITS = 'limits';
export const CONFIG = 'config';

/** The kinds of action that a command's outline may have left out. A line with no outline could hold any. */
function hiddenByLimit({ actions }: GateEvent): { runs: boolean; writes: boolean } {
  const has = (...causes: UnknownCause[]): boolean =>
    actions.some((action) => action.kind === 'unknown' && causes.includes(action.cause));
  const runs = !actions.some(({ kind }) => kind === 'run') || has('variable', 'subcommand');
  return { runs, writes: runs || has('target') };
}

/** The gates judge the outline of a call that is too large. It is refused only if one of them could object to the rest. */
async function limitResult(run: PolicyRun, detail: string): Promise<GateResult> {
  const { policy } = run;
  const hidden = hiddenByLimit(run.event);
  const modes: Mode[] = [];
  for (const { id, setting } of hidden.writes ? gatesOnAnywhere(run) : []) {
    const gate = await loadGate(policy, id).catch(() => undefined);
    const canDeny = !gate || (gate.before && (gate.kind === 'prohibition' || gate.kind === 'procedural'));
    if (canDeny && (hidden.runs || gate?.traits?.judges !== 'runs'))
      modes.push(setting.mode, ...policy.overrides.all().flatMap(({ gates }) => gates[id]?.mode ?? []));
  }
  const message = `This call is too large to check: ${detail}. Split it into smaller calls.`;
  return resultOf(
    { gate: LIMITS, kind: 'prohibition', mode: modes.includes('deny') ? 'deny' : 'warn' },
    modes.length > 0 ? deny(message, { reason: 'deny-limit' }) : pass({ reason: 'over-limit' }),
  );
}

/** For a call too large to examine, and for writes under a config that was never valid. */
export async function ownDenials(run: PolicyRun): Promise<GateResult[]> {
  const { policy, actions, project } = run;
  const overLimit = actions.find((action) => action.kind === 'unknown' && action.cause === 'limit');
  if (overLimit?.kind === 'unknown' && !policy.neverValid) return [await limitResult(run, overLimit.detail)];
  const { brokenFile = policy.configFile } = project;
  const isBlocked = (action: PlacedAction): boolean =>
    action === overLimit || (action.kind === 'write' && action.path !== realPath(brokenFile));
  if (!policy.neverValid || !actions.some(isBlocked)) return [];
  const message = `The policy can't be loaded, so writes wait.\n${policy.fault}\nRepair ${project.show(brokenFile)}, then try again.`;
  return [
    resultOf({ gate: CONFIG, kind: 'procedural', mode: 'deny' }, deny(message, { reason: 'deny-broken-config' })),
  ];
}
