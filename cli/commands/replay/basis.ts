import { isDeepStrictEqual } from 'node:util';
import { isAbsolutePath } from '../../../base/paths.js';
import { GATE_FAILED } from '../../../engine/contract/decision.js';
import type { PlacedAction } from '../../../engine/contract/actions.js';
import type { Gate, GateKind, Mode } from '../../../engine/contract/gate.js';
import type { PolicyRun } from '../../../engine/run/policy-run.js';
import { isFileAction } from '../../../engine/run/place-actions.js';
import { overridesFor, settingUnder, type GateSetting, type Policy } from '../../../engine/policy/policy.js';
import { deny, pass, satisfied, type Verdict } from '../../../engine/contract/verdict.js';
import { MAX_LOGGED_ACTIONS, type AuditRecord } from '../../../state/audit-record.js';
import type { Objection } from './logged-call.js';

/** One logged call, before the policy that it ran under and the candidate. */
export interface Case {
  record: AuditRecord;
  logged: Objection[];
  earlier: { policy: Policy; actions: PlacedAction[] };
  /** False if the earlier policy's file was edited after this call. */
  isEarlierCertain: boolean;
  candidate: Policy;
  run: PolicyRun;
  wroteSheet: boolean;
  kindOf(gate: string): GateKind | undefined;
}

/** Where a gate's verdict under the candidate comes from. `doubt` holds unless the gate then denies. */
export type Basis =
  | { from: 'log'; mode: Mode; verdict: Verdict }
  | { from: 'gate'; mode: Mode; doubt?: string }
  | { from: 'nowhere'; mode: Mode; doubt: string };

/** The gate's setting for each action, or for the call as a whole if it has none. */
export const settingsFor = (policy: Policy, gate: string, actions: PlacedAction[]): (GateSetting | undefined)[] =>
  (actions.length > 0 ? actions : [undefined]).map((action) =>
    settingUnder(policy, gate, action && isFileAction(action) ? overridesFor(policy, action.file) : []),
  );

export const isGuardedWrite = (action: PlacedAction): boolean => action.kind === 'write' && action.guarded;

const pluginOf = ({ plugins }: Policy, gate: string): Policy['plugins'][number] | undefined =>
  plugins.find(({ id }) => id === gate);

/** All that the gate's own answer depends on, the mode aside. */
function inputsOf(policy: Policy, gate: string, actions: PlacedAction[]): unknown {
  const plugin = pluginOf(policy, gate);
  const guarded =
    (plugin || policy.traits[gate]?.judges === 'guarded-writes') &&
    actions.map((action) => isFileAction(action) && action.guarded);
  // Through JSON, as the policy in force may come from its snapshot.
  return JSON.parse(
    JSON.stringify([settingsFor(policy, gate, actions).map((setting) => setting?.options), guarded, plugin?.source]),
  );
}

const modesOf = (settings: (GateSetting | undefined)[]): Mode[] => [
  ...new Set(settings.flatMap((setting) => setting?.mode ?? [])),
];

/** A denied call's record leaves out warnings, and after a prohibition every other gate. */
function wasHeard(gate: string, { logged, earlier, kindOf }: Case): boolean {
  const own = logged.find((objection) => objection.gate === gate);
  if (own) return own.reason !== GATE_FAILED;
  const denials = logged.filter(({ outcome }) => outcome === 'deny');
  if (denials.length === 0) return true;
  return (
    denials.every((denial) => kindOf(denial.gate) !== 'prohibition') &&
    !modesOf(settingsFor(earlier.policy, gate, earlier.actions)).includes('warn')
  );
}

/** Advice is logged as a warning too, but no mode turns it into a denial. */
function wasAdvice({ gate, outcome, reason }: Objection, { earlier }: Case): boolean {
  if (outcome !== 'warn' || reason.startsWith('deny') || earlier.policy.traits[gate]?.judges === 'runs') return false;
  return (
    !pluginOf(earlier.policy, gate) || !modesOf(settingsFor(earlier.policy, gate, earlier.actions)).includes('warn')
  );
}

function loggedVerdict({ id, traits, pending }: Gate, call: Case): Verdict {
  const objection = call.logged.find(({ gate }) => gate === id);
  if (objection)
    return wasAdvice(objection, call)
      ? { decision: 'advise', message: '', reason: objection.reason }
      : deny('', { reason: objection.reason });
  // Such a gate lets a guarded write by only once its demand is met.
  return pending && traits?.judges === 'guarded-writes' && call.run.actions.some(isGuardedWrite) ? satisfied() : pass();
}

/** Why the gate can't be asked again about this call. Undefined if it can. */
function gapOf(gate: Gate, { candidate, run, record, wroteSheet }: Case): string | undefined {
  if (!gate.missingFromLog && !gate.traits?.needsOnlyTheCall) return "a team's own gate may need anything";
  const hasRelativePath = record.actions?.some((action) => 'path' in action && !isAbsolutePath(action.path));
  if (candidate.scope === 'user' && hasRelativePath && gate.traits?.judges !== 'runs')
    return 'the personal log does not say which folder the agent worked in';
  const logged = { time: Date.parse(record.time), truncated: record.truncated === true, hadSheet: wroteSheet };
  for (const [index, setting] of settingsFor(candidate, gate.id, run.actions).entries()) {
    const context = setting && run.contextFor(gate.id, setting.options, run.actions.slice(index, index + 1));
    const gap = context && gate.missingFromLog?.(context, logged);
    if (gap) return gap;
  }
  return undefined;
}

/** Undefined if the gate has no say in this call. */
export function basisOf(gate: Gate, call: Case): Basis | undefined {
  const { id, kind, traits } = gate;
  const { candidate, run, earlier, record } = call;
  const modes = modesOf(settingsFor(candidate, id, run.actions));
  if (modes.length === 0 || kind === 'session-start' || (kind === 'rewrite' && !pluginOf(candidate, id)))
    return undefined;
  const mode = modes.includes('deny') ? 'deny' : 'warn';

  const isSame = isDeepStrictEqual(inputsOf(earlier.policy, id, earlier.actions), inputsOf(candidate, id, run.actions));
  if (isSame && wasHeard(id, call)) {
    const verdict = loggedVerdict(gate, call);
    const modeOfEach = (policy: Policy): unknown[] =>
      settingsFor(policy, id, run.actions).map((setting) => setting?.mode);
    // The log doesn't say which of a call's files a gate objected to.
    const isAmbiguous = verdict.decision === 'deny' && modes.length > 1;
    if (isAmbiguous && isDeepStrictEqual(modeOfEach(earlier.policy), modeOfEach(candidate))) {
      return {
        from: 'log',
        verdict,
        mode: call.logged.some((each) => each.gate === id && each.outcome === 'warn') ? 'warn' : 'deny',
      };
    }
    const asksAgain = !call.isEarlierCertain && traits?.needsOnlyTheCall && !record.truncated && !gapOf(gate, call);
    if (!isAmbiguous && !asksAgain) return { from: 'log', mode, verdict };
  }

  const gap = gapOf(gate, call);
  // What is left of a command can still show that it is forbidden.
  if (gap && traits?.judges !== 'runs') return { from: 'nowhere', mode, doubt: gap };
  const isCut = record.truncated && run.actions.length >= MAX_LOGGED_ACTIONS;
  return { from: 'gate', mode, doubt: gap ?? (isCut ? 'the call did more than the log lists' : undefined) };
}

/** What the runner gets in a gate's place. It keeps the gate's demands, which no other gate may refuse. */
export function standIn(gate: Gate, basis: Basis | undefined, candidate: Policy): Gate {
  const { id, kind, description, demands } = gate;
  const fromLog: Gate['before'] = ({ actions }) =>
    basis?.from === 'log' && modesOf(settingsFor(candidate, id, actions)).includes(basis.mode)
      ? basis.verdict
      : undefined;
  return {
    id,
    kind,
    description,
    demands,
    before: basis?.from === 'gate' ? gate.before : basis?.from === 'log' ? fromLog : undefined,
  };
}
