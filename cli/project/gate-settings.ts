import type { GlobSet } from '../../base/globs.js';
import type { GateTraits } from '../../engine/contract/gate.js';
import { settingUnder, type GateSetting, type Policy } from '../../engine/policy/policy.js';

/** Every gate that the policy names, on or off. */
export const gateIds = (policy: Policy): string[] => Object.keys(policy.traits);

export interface PlacedSetting<Options> extends Omit<GateSetting, 'options'> {
  options: Options;
  /** Set if it comes from an override. */
  paths?: GlobSet;
}

/** The gate's setting in the base policy and under each override that names it, wherever it is on. */
export function settingsOf<Options>(policy: Policy, gateId: string): PlacedSetting<Options>[] {
  return [undefined, ...policy.overrides.all().filter(({ gates }) => gates[gateId])].flatMap((override) => {
    const setting = settingUnder(policy, gateId, override ? [override] : []);
    return setting ? [{ mode: setting.mode, options: setting.options as Options, paths: override?.paths }] : [];
  });
}

export const isOnAnywhere = (policy: Policy, gateId: string): boolean => settingsOf(policy, gateId).length > 0;

/** The gates that are on for any file and have these traits. */
export const gatesThat = (policy: Policy, test: (traits: GateTraits) => unknown): string[] =>
  gateIds(policy).filter((gate) => test(policy.traits[gate] ?? {}) && isOnAnywhere(policy, gate));

export const guardingGates = (policy: Policy): string[] =>
  gatesThat(policy, ({ judges }) => judges === 'guarded-writes');

/** Whether the gate refuses a file whatever is written to it. */
export const refusesPaths = (policy: Policy, gate: string): boolean => policy.traits[gate]?.judges === 'paths';
