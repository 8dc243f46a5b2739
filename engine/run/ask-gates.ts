import { relativeTo } from '../../base/paths.js';
import { errorText } from '../../base/text.js';
import { builtInGates } from '../../gates/index.js';
import type { PlacedAction } from '../contract/actions.js';
import type { Demands, Gate, GateContext, GateKind, Mode } from '../contract/gate.js';
import type { Hearing } from './policy-run.js';
import { isFileAction } from './place-actions.js';
import { overridesFor, settingUnder, type GateSetting, type Policy } from '../policy/policy.js';
import { advise, deny, pass, type Verdict } from '../contract/verdict.js';

export interface Opinion {
  hearing: Hearing;
  gate: string;
  kind: GateKind;
  mode: Mode;
  verdict: Verdict;
  /** The gate crashed, and the verdict is the failure policy's. */
  crashed?: boolean;
}

interface Group {
  id: string;
  setting: GateSetting;
  actions: PlacedAction[];
}

async function loadGate({ policy, stores }: Hearing, id: string): Promise<Gate> {
  const plugin = policy.plugins.find((file) => file.id === id);
  if (plugin) return (await import('../policy/plugins.lazy.js')).loadPlugin(policy, plugin);
  return (
    stores.gates?.find((gate) => gate.id === id) ??
    (await (builtInGates[id] as (typeof builtInGates)[string])()).default
  );
}

const gateIds = ({ policy, stores }: Hearing): string[] => [
  ...new Set([...Object.keys(builtInGates), ...[...policy.plugins, ...(stores.gates ?? [])].map(({ id }) => id)]),
];

/** The fewest overrides under which the gate is on: none, or the first that turns it on. */
const overridesTurningOn = (policy: Policy, id: string): Policy['overrides'] =>
  [[], ...policy.overrides.map((override) => [override])].find((overrides) => settingUnder(policy, id, overrides)) ??
  [];

/** Each gate that is on, once for every set of options that the actions fall under. */
function groupsOf(hearing: Hearing, actions: PlacedAction[]): Group[] {
  const { policy } = hearing;
  const matched = actions.map((action) => (isFileAction(action) ? overridesFor(policy, action.file) : []));
  // A sheet serves every file, so a gate that is on anywhere hears that it was written.
  const isSheetWritten = (action: PlacedAction | undefined): boolean =>
    hearing.event.phase === 'after' &&
    action?.kind === 'write' &&
    relativeTo(policy.stateDir, action.named) !== undefined;
  return gateIds(hearing).flatMap((id): Group[] => {
    if (policy.plugins.some((plugin) => plugin.id === id && plugin.fault))
      return [{ id, setting: { mode: 'deny', options: {} }, actions }];
    const groups = new Map<string, Group | undefined>();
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

function crashVerdict(id: string, error: unknown, deniesCall: boolean): Verdict {
  const cause = `The gate "${id}" failed: ${errorText(error)}`;
  const details = { reason: 'gate-failed', notice: cause };
  if (deniesCall)
    return deny(`${cause}\nWrites wait for that gate. Try once more; if it fails again, tell the user.`, details);
  return advise(cause, details);
}

/** Asks each gate that is on. A gate that crashes denies writes, as a procedural gate would. */
export async function askGates(
  hearing: Hearing,
  phase: 'start' | 'before' | 'after',
  actions: PlacedAction[],
): Promise<Opinion[]> {
  const opinions: Opinion[] = [];
  for (const { id, setting, actions: share } of groupsOf(hearing, actions)) {
    const speaker = { hearing, gate: id, mode: setting.mode };
    try {
      const gate = await loadGate(hearing, id);
      // Another event stands in for a missing session start, but only to tell the agent what it owes.
      if (!gate[phase] || (phase === 'start' && hearing.event.phase !== 'start' && gate.kind !== 'procedural'))
        continue;
      const verdict = await gate[phase](hearing.contextFor(id, setting.options, share));
      opinions.push({ ...speaker, kind: gate.kind, verdict: verdict ?? pass() });
    } catch (error) {
      const deniesCall = phase === 'before' && share.some(({ kind }) => kind === 'write');
      opinions.push({ ...speaker, kind: 'procedural', verdict: crashVerdict(id, error, deniesCall), crashed: true });
    }
  }
  return opinions;
}

/** One answer from each gate that has one. A gate that crashes has none: `askGates` reports that. */
async function collect<Value>(
  hearing: Hearing,
  groups: Group[],
  ask: (gate: Gate, context: GateContext<unknown>) => Value | undefined | Promise<Value | undefined>,
): Promise<{ gate: string; mode: Mode; value: Value }[]> {
  const answers = [];
  for (const { id, setting, actions: share } of groups) {
    const value = await loadGate(hearing, id)
      .then((gate) => ask(gate, hearing.contextFor(id, setting.options, share)))
      .catch(() => undefined);
    if (value !== undefined) answers.push({ gate: id, mode: setting.mode, value });
  }
  return answers;
}

/** The gates that are closed for this agent, with what each waits for. */
export const askPending = (
  hearing: Hearing,
  actions: PlacedAction[] = [],
): Promise<{ gate: string; mode: Mode; value: string }[]> =>
  collect(hearing, groupsOf(hearing, actions), (gate, context) => gate.pending?.(context));

export async function askDemands(hearing: Hearing): Promise<Required<Demands>> {
  const { policy } = hearing;
  // A gate that only an override turns on has its demands too.
  const groups = gateIds(hearing).flatMap((id): Group[] => {
    const setting = settingUnder(policy, id, overridesTurningOn(policy, id));
    return setting ? [{ id, setting, actions: [] }] : [];
  });
  const all = await collect(hearing, groups, (gate, context) => gate.demands?.(context));
  return {
    reads: all.flatMap(({ value }) => value.reads ?? []),
    writes: all.flatMap(({ value }) => value.writes ?? []),
  };
}
