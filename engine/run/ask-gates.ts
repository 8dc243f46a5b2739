import { errorText } from '../../base/text.js';
import type { PlacedAction } from '../contract/actions.js';
import { GATE_FAILED, resultOf, type GateResult } from '../contract/decision.js';
import type { Demands, Gate, GateContext } from '../contract/gate.js';
import { advise, deny, pass } from '../contract/verdict.js';
import type { Policy } from '../policy/policy.js';
import { DenialBudget } from './denial-budget.js';
import { gatesOnAnywhere, groupsOf, type GateGroup } from './gate-groups.js';
import { isOutOfTime, notAsked } from './out-of-time.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';

export async function loadGate(policy: Policy, id: string): Promise<Gate> {
  const plugin = policy.plugins.find((file) => file.id === id);
  if (plugin) return (await import('../policy/plugins.lazy.js')).loadPlugin(policy, plugin);
  return (await policy.builtIns.gates[id]?.())?.default as Gate;
}

function failure({ id, setting: { mode } }: GateGroup, error: unknown, deniesCall: boolean): GateResult {
  const cause = `The gate "${id}" failed: ${errorText(error)}`;
  const verdict = deniesCall
    ? deny(`${cause}\nWrites wait for that gate. Try once more; if it fails again, tell the user.`)
    : advise(cause);
  const notices = [{ text: cause, personOnly: deniesCall }];
  return { ...resultOf({ gate: id, kind: 'procedural', mode }, verdict), reason: GATE_FAILED, notices };
}

/** Going by its traits, whether a gate could have anything to say before this call. If not, it isn't even loaded. */
function concerns({ policy, event }: PolicyRun, { id, actions }: GateGroup): boolean {
  const judges = policy.traits[id]?.judges;
  if (judges === 'guarded-writes') return actions.some(({ kind }) => kind === 'write');
  return judges !== 'runs' || event.command !== undefined || !actions.every(isFileAction);
}

/**
 * Asks each gate that is on and is `wanted`, for as long as there is time. A gate that crashes denies writes, as a
 * procedural gate would. `wanted` gets no gate if it can't be loaded.
 */
export async function askGates(
  run: PolicyRun,
  phase: 'start' | 'before' | 'after',
  actions: PlacedAction[],
  wanted: (id: string, gate?: Gate) => boolean = () => true,
): Promise<GateResult[]> {
  const results: GateResult[] = [];
  for (const group of groupsOf(run, actions)) {
    const { id, setting } = group;
    if (phase === 'before' && !concerns(run, group)) continue;
    let gate: Gate | undefined;
    try {
      gate = await loadGate(run.policy, id);
      if (!gate[phase] || !wanted(id, gate)) continue;
      // Another event stands in for a missing session start, but only to tell the agent what it owes.
      if (phase === 'start' && run.event.phase !== 'start' && gate.kind !== 'procedural') continue;
      const verdict = isOutOfTime(run)
        ? notAsked(gate, group, phase === 'before' && run.event.phase === 'before')
        : await gate[phase](run.contextFor(id, setting.options, group.actions));
      results.push(resultOf({ gate: id, kind: gate.kind, mode: setting.mode }, verdict ?? pass()));
    } catch (error) {
      if (!wanted(id, gate)) continue;
      results.push(failure(group, error, phase === 'before' && group.actions.some(({ kind }) => kind === 'write')));
    }
  }
  return results;
}

/** The answers by gate. A gate that crashes has none, and its failure joins the run's results. */
async function collect<Answer>(
  run: PolicyRun,
  groups: GateGroup[],
  ask: (gate: Gate, context: GateContext<unknown>) => Answer | undefined | Promise<Answer | undefined>,
): Promise<Map<string, Answer>> {
  const answers = new Map<string, Answer>();
  for (const group of groups) {
    const { id, setting, actions } = group;
    try {
      const answer = await ask(await loadGate(run.policy, id), run.contextFor(id, setting.options, actions));
      if (answer !== undefined) answers.set(id, answer);
    } catch (error) {
      run.results.push(failure(group, error, false));
    }
  }
  return answers;
}

/** The gates that are closed for this agent, with what each waits for. */
export const askPending = (run: PolicyRun): Promise<Map<string, string>> =>
  collect(run, groupsOf(run, []), (gate, context) => gate.pending?.(context));

/** The same, less those that MAX_DENY has released. */
export const closedGates = async (run: PolicyRun): Promise<Map<string, string>> =>
  new Map([...(await askPending(run))].filter(([gate]) => !new DenialBudget(run.agent.journal, gate).state().released));

export const askDemands = async (run: PolicyRun): Promise<Demands[]> => [
  ...(await collect(run, gatesOnAnywhere(run), (gate, context) => gate.demands?.(context))).values(),
];
