import { realPath } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import { resultOf, type GateResult } from '../contract/decision.js';
import { deny } from '../contract/verdict.js';
import type { PolicyRun } from './policy-run.js';

// The engine's own denials are logged under these names, where a gate's id would stand.
export const LIMITS = 'limits';
export const CONFIG = 'config';

/** For a call too large to examine, and for writes under a config that was never valid. */
export function ownDenials({ policy, actions, project }: PolicyRun): GateResult[] {
  const overLimit = actions.find((action) => action.kind === 'unknown' && action.cause === 'limit');
  if (overLimit?.kind === 'unknown') {
    const settings = [policy, ...policy.overrides].flatMap(({ gates }) => Object.values(gates));
    const mode = settings.some((setting) => setting.mode === 'deny') ? 'deny' : 'warn';
    const message = `This call is too large to check: ${overLimit.detail}. Split it into smaller calls.`;
    return [resultOf({ gate: LIMITS, kind: 'prohibition', mode }, deny(message, { reason: 'deny-limit' }))];
  }
  const isBlocked = (action: PlacedAction): boolean =>
    action.kind === 'write' && action.path !== realPath(policy.configFile);
  if (!policy.neverValid || !actions.some(isBlocked)) return [];
  const message = `The policy can't be loaded, so writes wait.\n${policy.fault}\nRepair ${project.show(policy.configFile)}, then try again.`;
  return [
    resultOf({ gate: CONFIG, kind: 'procedural', mode: 'deny' }, deny(message, { reason: 'deny-broken-config' })),
  ];
}
