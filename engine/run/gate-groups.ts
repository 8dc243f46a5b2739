import { relativeTo } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import {
  overridesFor,
  settingAnywhere,
  settingUnder,
  type GateSetting,
  type Override,
  type Policy,
} from '../policy/policy.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';

/** A gate, one setting of it, and the actions that fall under that setting. */
export interface GateGroup {
  id: string;
  setting: GateSetting;
  actions: PlacedAction[];
}

export const gateIds = ({ builtIns, plugins }: Policy): string[] => [
  ...Object.keys(builtIns.gates),
  ...plugins.map(({ id }) => id),
];

/** Each gate that is on, once for every set of options that the actions fall under. */
export function groupsOf(run: PolicyRun, actions: PlacedAction[]): GateGroup[] {
  const { policy } = run;
  const numbers = new Map<Override, number>();
  const numberOf = (override: Override): number =>
    numbers.get(override) ?? numbers.set(override, numbers.size).size - 1;
  const placed = actions.map((action) => ({
    actions: [action],
    overrides: isFileAction(action) ? overridesFor(policy, action.file) : [],
    // A sheet serves every file, so a gate that is on anywhere hears that it was written.
    isSheet:
      run.event.phase === 'after' && action.kind === 'write' && relativeTo(policy.stateDir, action.named) !== undefined,
  }));
  if (placed.length === 0) placed.push({ actions: [], overrides: [], isSheet: false });
  return gateIds(policy).flatMap((id): GateGroup[] => {
    if (policy.plugins.some((plugin) => plugin.id === id && plugin.fault))
      return [{ id, setting: { mode: 'deny', options: {} }, actions }];
    if (!policy.traits[id]) return [];
    const groups = new Map<string, GateGroup | undefined>();
    for (const { actions: own, overrides, isSheet } of placed) {
      const relevant = isSheet ? [] : overrides.filter(({ gates }) => gates[id]);
      const key = isSheet && policy.turnedOn[id] ? 'sheet' : relevant.map(numberOf).join();
      if (!groups.has(key)) {
        const setting = isSheet ? settingAnywhere(policy, id) : settingUnder(policy, id, relevant);
        groups.set(key, setting && { id, setting, actions: [] });
      }
      groups.get(key)?.actions.push(...own);
    }
    return [...groups.values()].filter((group) => group !== undefined);
  });
}

/** Each gate that is on for any file, once and with no actions. */
export const gatesOnAnywhere = ({ policy }: PolicyRun): GateGroup[] =>
  gateIds(policy).flatMap((id) => {
    const setting = settingAnywhere(policy, id);
    return setting ? [{ id, setting, actions: [] }] : [];
  });
