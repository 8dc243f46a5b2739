import { relativeTo } from '../../base/paths.js';
import type { PlacedAction } from '../contract/actions.js';
import { overridesFor, settingUnder, type GateSetting, type Policy } from '../policy/policy.js';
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

/** The fewest overrides under which the gate is on: none, or the first that turns it on. */
const overridesTurningOn = (policy: Policy, id: string): Policy['overrides'] =>
  [[], ...policy.overrides.map((override) => [override])].find((overrides) => settingUnder(policy, id, overrides)) ??
  [];

/** Each gate that is on, once for every set of options that the actions fall under. */
export function groupsOf(run: PolicyRun, actions: PlacedAction[]): GateGroup[] {
  const { policy } = run;
  const matched = actions.map((action) => (isFileAction(action) ? overridesFor(policy, action.file) : []));
  // A sheet serves every file, so a gate that is on anywhere hears that it was written.
  const isSheetWritten = (action: PlacedAction | undefined): boolean =>
    run.event.phase === 'after' && action?.kind === 'write' && relativeTo(policy.stateDir, action.named) !== undefined;
  return gateIds(policy).flatMap((id): GateGroup[] => {
    if (policy.plugins.some((plugin) => plugin.id === id && plugin.fault))
      return [{ id, setting: { mode: 'deny', options: {} }, actions }];
    const groups = new Map<string, GateGroup | undefined>();
    for (const [index, overrides] of (actions.length > 0 ? matched : [[]]).entries()) {
      const relevant = isSheetWritten(actions[index])
        ? overridesTurningOn(policy, id)
        : overrides.filter(({ gates }) => gates[id]);
      const key = relevant.map((override) => policy.overrides.indexOf(override)).join();
      if (!groups.has(key)) {
        const setting = settingUnder(policy, id, relevant);
        groups.set(key, setting && { id, setting, actions: [] });
      }
      groups.get(key)?.actions.push(...actions.slice(index, index + 1));
    }
    return [...groups.values()].filter((group) => group !== undefined);
  });
}

/** Each gate that is on for any file, once and with no actions. */
export const gatesOnAnywhere = ({ policy }: PolicyRun): GateGroup[] =>
  gateIds(policy).flatMap((id) => {
    const setting = settingUnder(policy, id, overridesTurningOn(policy, id));
    return setting ? [{ id, setting, actions: [] }] : [];
  });
