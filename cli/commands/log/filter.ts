import { HOST_NAMES } from '../../../hosts/index.js';
import { OUTCOMES, type AuditRecord } from '../../../state/audit-record.js';
import { UsageError } from '../../command.js';
import { parseDuration } from '../../arguments/duration.js';
import { choices, HOSTS_FLAG, listIn } from '../../arguments/flag-values.js';
import { shortSession } from '../../output/format.js';
import { gatesOf } from './hook-runs.js';

export const SCOPE_FLAGS = {
  since: { value: 'WHEN', help: 'only the last 30m, 2h or 7d, or from a date such as 2026-03-02' },
  session: { value: 'ID', help: 'only this session and its subagents; the short form in the table works too' },
  ...HOSTS_FLAG,
} as const;

export type RecordTest = (record: AuditRecord) => boolean;

const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;

/** A date without a zone is local time, as the tables are. */
export function parseSince(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const duration = parseDuration(text);
  if (duration) return Date.now() - duration;
  const [, day = '', clock = '00:00'] = DATE.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}`);
  // Date.parse turns February 30 into March 2.
  if (day && !Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new UsageError(`--since takes a duration such as 30m, 2h or 7d, or a date such as 2026-03-02, not "${text}".`);
}

/** Whose calls to look at. All records of one call pass or fail this together. */
export function scopeTest({ session, host, source }: { session?: string; host?: string; source?: string }): RecordTest {
  const hosts = choices<string>('host', host, [...HOST_NAMES, 'cli']);
  const sources = choices('source', source, ['agent', 'probe']);
  const names = (id: string | undefined): boolean =>
    id !== undefined && (id === session || shortSession({ session: id }) === session);
  return (record) =>
    (!hosts || hosts.includes(record.host)) &&
    (!sources || sources.includes(record.source)) &&
    (session === undefined || names(record.session) || names(record.parent) || shortSession(record) === session);
}

/** Which verdicts to look at. The table shows a call if any of its records passes. */
export function verdictTest({ outcome, gate, all }: { outcome?: string; gate?: string; all?: boolean }): RecordTest {
  const outcomes = choices('outcome', outcome, OUTCOMES);
  const gates = listIn(gate);
  return (record) =>
    (outcomes ? outcomes.includes(record.outcome) : all || record.outcome !== 'event') &&
    (!gates || gatesOf(record).some((id) => gates.includes(id)));
}
