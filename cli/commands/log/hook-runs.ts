import type { AuditRecord, GateFinding } from '../../../state/audit-record.js';

/** What one run of the hook logged. */
export interface HookRun {
  at: number;
  /** The record of the call itself, or the first remark if there is no such record. */
  main: AuditRecord;
  /** Every record, `main` among them. */
  records: AuditRecord[];
}

export const CHANGED_PAST_GATE = 'changed-past-gate';

/** A gate's remark on a call, logged beside the call's own record. */
export const isRemark = ({ outcome }: AuditRecord): boolean => outcome === 'warn' || outcome === 'unlock';

export function findingsOf({ findings, gate, reason }: AuditRecord): GateFinding[] {
  if (findings?.length) return findings;
  return gate === null ? [] : [{ gate, reason: reason ?? '' }];
}

export const gatesOf = (record: AuditRecord): string[] =>
  findingsOf(record)
    .map(({ gate }) => gate)
    .filter((gate, index, gates) => gates.indexOf(gate) === index);

/** The gates that objected to this call, and let it by because MAX_DENY had opened them. */
export const openGatesOf = (record: AuditRecord): string[] =>
  findingsOf(record)
    .filter(({ reason }) => record.outcome === 'unlock' || reason === 'released')
    .map(({ gate }) => gate);

export function pathsOf({ actions = [] }: AuditRecord, kind: 'read' | 'write'): string[] {
  const paths = [];
  for (const action of actions) if (action.kind === kind) paths.push(action.path);
  return paths;
}

/** One run writes its records in one append, so they are neighbours with the same time. */
function belongs({ main }: HookRun, record: AuditRecord): boolean {
  const sameCall =
    main.call === record.call &&
    main.session === record.session &&
    main.tool === record.tool &&
    main.phase === record.phase;
  return sameCall && main.time === record.time && (isRemark(main) || isRemark(record));
}

export function* hookRuns(records: Iterable<AuditRecord>, keep: (record: AuditRecord) => boolean): Generator<HookRun> {
  let run: HookRun | undefined;
  for (const record of records) {
    if (!keep(record)) continue;
    if (run && belongs(run, record)) {
      run.records.push(record);
      if (!isRemark(record)) run.main = record;
    } else {
      if (run) yield run;
      run = { at: Date.parse(record.time), main: record, records: [record] };
    }
  }
  if (run) yield run;
}
