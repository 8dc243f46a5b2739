import { DAY_MS } from '../../../state/audit-reader/day-files.js';
import { AuditReader } from '../../../state/audit-reader.js';
import { subjectOf } from '../log/calls.js';
import type { RecordTest } from '../log/filter.js';
import { hookRuns } from '../log/hook-runs.js';
import { Replayer, type Comparison } from './replayer.js';

export interface ListedCall {
  time: string;
  session: string;
  parent: string | undefined;
  host: string;
  tool: string | null;
  subject: string;
  was: string;
}

/** `gates` bring the new verdict about, or brought the old one about where the call now passes. */
export interface Change {
  was: string;
  now: string;
  gates: string[];
}

export interface Differences {
  calls: number;
  changed: number;
  undecided: number;
  /** Calls from before the earlier policy's file was last edited. */
  olderThanPolicy: number;
  skippedLines: number;
  byChange: (Change & { calls: number })[];
  byCause: { why: string; calls: number }[];
  /** The first `limit` of each. */
  changes: (ListedCall & Change)[];
  undecidedCalls: (ListedCall & { why: string })[];
}

export interface Selection {
  since: number | undefined;
  isWanted: RecordTest;
  limit: number;
  onProgress(share: number): void;
}

function countIn<Kind extends object>(counts: Map<string, Kind & { calls: number }>, kind: Kind): void {
  const key = JSON.stringify(kind);
  counts.set(key, { ...kind, calls: (counts.get(key)?.calls ?? 0) + 1 });
}

const mostFirst = <Row extends { calls: number }>(counts: Map<string, Row>): Row[] =>
  [...counts.values()].sort((a, b) => b.calls - a.calls);

export async function compare(
  comparison: Comparison,
  { since = -Infinity, isWanted, limit, onProgress }: Selection,
): Promise<Differences> {
  const replayer = await Replayer.open(comparison);
  const totals = { calls: 0, changed: 0, undecided: 0, olderThanPolicy: 0, skippedLines: 0 };
  const lists: Pick<Differences, 'changes' | 'undecidedCalls'> = { changes: [], undecidedCalls: [] };
  const byChange = new Map<string, Differences['byChange'][number]>();
  const byCause = new Map<string, Differences['byCause'][number]>();
  // A session that was under way at `since` has its reads and denials before it.
  const reader = new AuditReader(comparison.earlier, {
    since: since - DAY_MS,
    onProgress,
    onBadLine: () => totals.skippedLines++,
  });

  for (const run of hookRuns(reader.unread(), (record) => record.source === 'agent' && isWanted(record))) {
    const { time, session, parent, host, tool, phase } = run.main;
    if (phase !== 'before') {
      await replayer.remember(run.main);
      continue;
    }
    const result = await replayer.judge(run);
    if (run.at < since) continue;
    totals.calls++;
    if (run.at < comparison.earlierSince) totals.olderThanPolicy++;
    const listed = (): ListedCall => ({
      time,
      session,
      parent,
      host,
      tool,
      subject: subjectOf(run.main),
      was: result.was.outcome,
    });
    if (result.why !== undefined) {
      countIn(byCause, { why: result.why });
      if (++totals.undecided <= limit) lists.undecidedCalls.push({ ...listed(), why: result.why });
    } else if (result.now.outcome !== result.was.outcome) {
      const { was, now } = result;
      const change = { was: was.outcome, now: now.outcome, gates: now.outcome === 'pass' ? was.gates : now.gates };
      countIn(byChange, change);
      if (++totals.changed <= limit) lists.changes.push({ ...listed(), ...change });
    }
  }
  return { ...totals, byChange: mostFirst(byChange), byCause: mostFirst(byCause), ...lists };
}
