import { clip } from '../../../base/text.js';
import type { AuditRecord, Outcome } from '../../../state/audit-record.js';
import { RecentMap } from '../../../base/recent-map.js';
import { listed, localMinute } from '../../output/format.js';
import { CHANGED_PAST_GATE, findingsOf, isRemark, type HookRun } from './hook-runs.js';

interface CallNote {
  outcome: Outcome;
  text: string;
}

/** A tool call with its result, or an event, in the words that the log's table and the report's timelines show. */
export interface Call {
  time: string;
  session: string;
  parent: string | undefined;
  host: string;
  source: AuditRecord['source'];
  tool: string | null;
  subject: string;
  /** Stays `attempt` until the host reports a result. */
  outcome: Outcome;
  exit: number | undefined;
  notes: CallNote[];
}

export const MAX_TEXT = 240;
const OPEN_CALLS = 5000;

function switchSubject({ outcome, by, until, note }: AuditRecord): string {
  const end = until && !Number.isNaN(Date.parse(until)) ? ` until ${localMinute(until)}` : '';
  return `hooks switched ${outcome === 'off' ? 'off' : 'on'}${by ? ` by ${by}` : ''}${end}${note ? `: ${note}` : ''}`;
}

export function subjectOf(record: AuditRecord): string {
  if (record.phase === 'switch') return clip(switchSubject(record), MAX_TEXT);
  if (record.phase === 'start') return 'session started';
  if (record.phase === 'compact') return 'context compacted';
  if (record.phase === 'finish') return record.outcome === 'deny' ? 'sent back at the end of its turn' : 'turn ended';
  if (record.command !== undefined) return clip(record.command, MAX_TEXT);
  const paths = new Set<string>();
  for (const action of record.actions ?? [])
    if (action.kind === 'read' || action.kind === 'write') paths.add(action.path);
  return clip(`${record.phase === 'loaded' ? 'loaded ' : ''}${listed([...paths])}`, MAX_TEXT);
}

function notesOf(record: AuditRecord): CallNote[] {
  const { outcome, reason, changed = [] } = record;
  const note = (text: string): CallNote => ({ outcome, text: clip(text, MAX_TEXT) });
  if (reason === CHANGED_PAST_GATE) return [note(`changed past ${record.gate ?? 'a gate'}: ${listed(changed)}`)];
  const prefix = isRemark(record) ? `${outcome} ` : '';
  const findings = findingsOf(record);
  if (findings.length === 0) return prefix || outcome === 'deny' ? [note(prefix + (reason ?? ''))] : [];
  return findings.map((finding) => note(`${prefix}${finding.gate}${finding.reason ? ` (${finding.reason})` : ''}`));
}

/** `allow, exit 0`. An attempt alone says that nothing is known. */
export function resultOf({ outcome, exit }: Pick<Call, 'outcome' | 'exit'>): string {
  if (outcome === 'attempt') return 'attempt, no result';
  return exit === undefined ? outcome : `${outcome}, exit ${exit}`;
}

/** Joins what the hook logged before a call to what it logged after it. */
export class CallJoiner {
  readonly #open = new RecentMap<Call | undefined>(OPEN_CALLS);

  /** `isNew` is false when the run only completed an earlier call, which is changed in place. */
  add({ main, records }: HookRun): { call: Call; isNew: boolean } {
    // Cursor's hidden Read has the call id of the Write that follows it.
    const key = main.call === null ? undefined : `${main.session}\0${main.call}\0${main.tool}`;
    const earlier = key && (main.phase === 'after' || isRemark(main)) ? this.#open.get(key) : undefined;
    const { time, session, parent, host, source, tool, outcome, exit } = main;
    const call = earlier ?? { time, session, parent, host, source, tool, subject: '', outcome, exit, notes: [] };
    if (outcome === 'allow' || outcome === 'fail') [call.outcome, call.exit] = [outcome, exit];
    call.subject ||= subjectOf(main);
    for (const record of records) call.notes.push(...notesOf(record));
    for (const { gate, reason } of main.cutShort ?? [])
      call.notes.push({ outcome, text: clip(`${gate}: search cut short (${reason})`, MAX_TEXT) });
    if (key && !(earlier && isRemark(main)))
      this.#open.set(key, main.phase === 'before' && outcome !== 'deny' ? call : undefined);
    return { call, isNew: !earlier };
  }
}
