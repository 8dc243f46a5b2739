import { isDeepStrictEqual } from 'node:util';
import type { PlacedAction } from '../../../engine/contract/actions.js';
import type { Gate, GateKind, Mode } from '../../../engine/contract/gate.js';
import type { Hearing } from '../../../engine/run/policy-run.js';
import { isFileAction } from '../../../engine/run/place-actions.js';
import { overridesFor, settingUnder, type GateSetting, type Policy } from '../../../engine/policy/policy.js';
import { deny, pass, satisfied, type Verdict } from '../../../engine/contract/verdict.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { GUARDING_GATES } from '../../project/gate-settings.js';
import { gapFor, NEEDS_ONLY_THE_CALL } from './evidence.js';
import type { Objection } from './logged-call.js';

const LOGGED_ACTIONS = 50;

/** One logged call, before the policy that it ran under and the candidate. */
export interface Case {
  record: AuditRecord;
  logged: Objection[];
  earlier: { policy: Policy; actions: PlacedAction[] };
  /** False if the earlier policy's file was edited after this call. */
  isEarlierCertain: boolean;
  candidate: Policy;
  hearing: Hearing;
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
    (plugin || GUARDING_GATES.includes(gate)) && actions.map((action) => isFileAction(action) && action.guarded);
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
  if (own) return own.reason !== 'gate-failed';
  const denials = logged.filter(({ outcome }) => outcome === 'deny');
  if (denials.length === 0) return true;
  return (
    denials.every((denial) => kindOf(denial.gate) !== 'prohibition') &&
    !modesOf(settingsFor(earlier.policy, gate, earlier.actions)).includes('warn')
  );
}

/** Advice is logged as a warning too, but no mode turns it into a denial. */
function wasAdvice({ gate, outcome, reason }: Objection, { earlier }: Case): boolean {
  if (outcome !== 'warn' || reason.startsWith('deny') || gate === 'commands') return false;
  return (
    !pluginOf(earlier.policy, gate) || !modesOf(settingsFor(earlier.policy, gate, earlier.actions)).includes('warn')
  );
}

function loggedVerdict(gate: string, call: Case): Verdict {
  const objection = call.logged.find((each) => each.gate === gate);
  if (objection)
    return wasAdvice(objection, call)
      ? { decision: 'advise', message: '', reason: objection.reason }
      : deny('', { reason: objection.reason });
  return call.hearing.actions.some(isGuardedWrite) && ['required-reads', 'preflight-sheet'].includes(gate)
    ? satisfied()
    : pass();
}

function gapOf(gate: string, { candidate, hearing, record, wroteSheet }: Case): string | undefined {
  if (pluginOf(candidate, gate)) return "a team's own gate may need anything";
  const settings = settingsFor(candidate, gate, hearing.actions);
  for (const [index, setting] of settings.entries()) {
    const context = setting && hearing.contextFor(gate, setting.options, hearing.actions.slice(index, index + 1));
    const gap =
      context &&
      gapFor(
        gate,
        { context: { ...context, actions: hearing.actions }, record, wroteSheet },
        candidate.scope === 'user',
      );
    if (gap) return gap;
  }
  return undefined;
}

/** Undefined if the gate has no say in this call. */
export function basisOf({ id, kind }: Pick<Gate, 'id' | 'kind'>, call: Case): Basis | undefined {
  const { candidate, hearing, earlier, record } = call;
  const modes = modesOf(settingsFor(candidate, id, hearing.actions));
  if (modes.length === 0 || kind === 'session-start' || (kind === 'rewrite' && !pluginOf(candidate, id)))
    return undefined;
  const mode = modes.includes('deny') ? 'deny' : 'warn';

  const isSame = isDeepStrictEqual(
    inputsOf(earlier.policy, id, earlier.actions),
    inputsOf(candidate, id, hearing.actions),
  );
  if (isSame && wasHeard(id, call)) {
    const verdict = loggedVerdict(id, call);
    const modeOfEach = (policy: Policy): unknown[] =>
      settingsFor(policy, id, hearing.actions).map((setting) => setting?.mode);
    // The log doesn't say which of a call's files a gate objected to.
    const isAmbiguous = verdict.decision === 'deny' && modes.length > 1;
    if (isAmbiguous && isDeepStrictEqual(modeOfEach(earlier.policy), modeOfEach(candidate))) {
      return {
        from: 'log',
        verdict,
        mode: call.logged.some(({ gate, outcome }) => gate === id && outcome === 'warn') ? 'warn' : 'deny',
      };
    }
    const asksAgain =
      !call.isEarlierCertain && NEEDS_ONLY_THE_CALL.includes(id) && !record.truncated && !gapOf(id, call);
    if (!isAmbiguous && !asksAgain) return { from: 'log', mode, verdict };
  }

  const gap = gapOf(id, call);
  // What is left of a command can still show that it is forbidden.
  if (gap && id !== 'commands') return { from: 'nowhere', mode, doubt: gap };
  const isCut = record.truncated && hearing.actions.length >= LOGGED_ACTIONS;
  return { from: 'gate', mode, doubt: gap ?? (isCut ? 'the call did more than the log lists' : undefined) };
}
