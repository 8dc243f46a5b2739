import { resolvePath } from '../../../base/paths.js';
import type { PlacedAction, UnknownCause } from '../../../engine/contract/actions.js';
import type { GateEvent } from '../../../engine/contract/event.js';
import type { Policy } from '../../../engine/policy/policy.js';
import type { AuditRecord, LoggedAction } from '../../../state/audit-record.js';
import { localEvent } from '../../project/local-event.js';
import { findingsOf, openGatesOf, type HookRun } from '../log/hook-runs.js';

/** `released`: a gate objected, but MAX_DENY had opened it. */
export type Outcome = 'pass' | 'warn' | 'released' | 'deny';

export interface Objection {
  gate: string;
  outcome: Exclude<Outcome, 'pass'>;
  reason: string;
}

export interface CallVerdict {
  outcome: Outcome;
  /** The gates that brought it about. */
  gates: string[];
}

/** A call's verdict is that of its strongest objection. */
export function verdictOf(objections: Objection[]): CallVerdict {
  const outcome = (['deny', 'released', 'warn'] as const).find((each) =>
    objections.some((objection) => objection.outcome === each),
  );
  return {
    outcome: outcome ?? 'pass',
    gates: [...new Set(objections.filter((each) => each.outcome === outcome).map(({ gate }) => gate))],
  };
}

export function loggedObjections({ main, records }: HookRun): Objection[] {
  const released = [...new Set(records.flatMap(openGatesOf))].map((gate): Objection => ({
    gate,
    outcome: 'released',
    reason: 'released',
  }));
  const warned = records
    .filter(({ outcome }) => outcome === 'warn')
    .flatMap(findingsOf)
    .map((found): Objection => ({ ...found, outcome: 'warn' }));
  const denied =
    main.outcome === 'deny' ? findingsOf(main).map((found): Objection => ({ ...found, outcome: 'deny' })) : [];
  return [...denied, ...released, ...warned];
}

/** The log has paths with their links already followed. */
export function actionOf({ root }: Policy, logged: LoggedAction): PlacedAction {
  if (logged.kind === 'run') return logged;
  if (logged.kind === 'unknown') return { ...logged, cause: logged.cause as UnknownCause };
  const path = resolvePath(root, logged.path.startsWith('~') ? `./${logged.path}` : logged.path);
  return { ...logged, path, named: path, file: undefined, guarded: false };
}

/** The event as the hook had it. Its time is when the hook started, which the batch rule goes by. */
export function eventOf(policy: Policy, record: AuditRecord, phase: GateEvent['phase']): GateEvent {
  const { session, host, tool, call, input, command, time, ms = 0 } = record;
  return localEvent(policy, {
    session,
    host: { name: host },
    phase,
    command,
    tool: tool ?? '',
    callId: call ?? time,
    input: input ?? call ?? time,
    time: Date.parse(time) - ms,
    result: { succeeded: record.outcome === 'allow' },
  });
}
