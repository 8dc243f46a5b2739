import type { GlobSet } from '../../base/globs.js';
import { settingUnder, type GateSetting, type Policy } from '../../engine/policy/policy.js';

/** Every gate that the policy names, on or off. */
export const gateIds = (policy: Policy): string[] => [
  ...new Set([policy, ...policy.overrides].flatMap(({ gates }) => Object.keys(gates))),
];

export interface PlacedSetting<Options> extends Omit<GateSetting, 'options'> {
  options: Options;
  /** Set if it comes from an override. */
  paths?: GlobSet;
}

/** The gate's setting in the base policy and under each override that names it, wherever it is on. */
export function settingsOf<Options>(policy: Policy, gateId: string): PlacedSetting<Options>[] {
  return [undefined, ...policy.overrides.filter(({ gates }) => gates[gateId])].flatMap((override) => {
    const setting = settingUnder(policy, gateId, override ? [override] : []);
    return setting ? [{ mode: setting.mode, options: setting.options as Options, paths: override?.paths }] : [];
  });
}

export const isOnAnywhere = (policy: Policy, gateId: string): boolean => settingsOf(policy, gateId).length > 0;

/** The built-in gates that look only at writes to guarded files. */
export const GUARDING_GATES = ['required-reads', 'preflight-sheet', 'read-before-edit', 'duplicates'];
