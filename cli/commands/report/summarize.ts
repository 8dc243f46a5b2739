import type { AuditRecord } from '../../../state/audit-record.js';
import { RecentMap } from '../../../base/recent-map.js';
import type { RecordTest } from '../log/filter.js';
import { hookRuns, type HookRun } from '../log/hook-runs.js';
import { Citations, type CitationsSummary } from './citations.js';
import { Compliance, NO_GATE, noEndings, type Endings, type EndingCounts } from './compliance.js';
import { CutShortSearches, type CutShortSummary } from './cut-short.js';
import { GateCounts, type GatesSummary } from './gate-counts.js';
import { Latency, type LatencySummary } from './latency.js';
import { OffPeriods, type OffSummary } from './off-periods.js';
import { OverTime, type OverTimeSummary } from './over-time.js';
import { Timelines, type SessionFacts, type Timeline, type TimelineCaps } from './timelines.js';

export interface Summary extends GatesSummary, CitationsSummary {
  from: string | null;
  to: string | null;
  sessions: number;
  /** Calls that the gates judged. */
  calls: number;
  denials: number;
  endings: Endings;
  overTime: OverTimeSummary;
  off: OffSummary;
  cutShort: CutShortSummary;
  latency: LatencySummary | null;
  timelineCaps: TimelineCaps;
  timelines: Timeline[];
}

/** What `report --json` prints. */
export interface Report extends Summary {
  v: 1;
  project: string;
  madeAt: string;
  /** The flags that narrowed it. */
  filters: string[];
  skippedLines: number;
}

interface Session {
  facts: SessionFacts;
  compliance: Compliance;
}

// A session that resumes after this many others is counted again.
const LIVE_SESSIONS = 5000;

function newFacts({ at, main: { session, parent, host } }: HookRun): SessionFacts {
  return { session, parent, host, from: at, to: at, calls: 0, denials: 0, released: [], length: 0 };
}

/** One pass over the log, in memory that doesn't grow with it. */
export function summarize(
  records: Iterable<AuditRecord>,
  keep: RecordTest,
  timelineCaps: TimelineCaps,
  now: number,
): Summary {
  const gates = new GateCounts();
  const overTime = new OverTime();
  const off = new OffPeriods();
  const cutShort = new CutShortSearches();
  const citations = new Citations();
  const latency = new Latency();
  const timelines = new Timelines(timelineCaps);
  const totals = { sessions: 0, calls: 0, denials: 0, endings: noEndings() };
  const endingCounts: EndingCounts = {
    openDenials: 0,
    add(gate, ending, denials) {
      (gate === undefined ? totals : gates.of(gate)).endings[ending] += denials;
    },
  };
  const live = new RecentMap<Session>(LIVE_SESSIONS, ({ compliance }) => compliance.finish());
  let [from, to] = [Infinity, -Infinity];

  for (const run of hookRuns(records, keep)) {
    const { at, main } = run;
    from = Math.min(from, at);
    to = Math.max(to, at);
    off.add(run);
    if (main.phase === 'switch') continue;

    const known = live.get(main.session);
    const session = known ?? { facts: newFacts(run), compliance: new Compliance(endingCounts) };
    const { facts } = session;
    live.set(main.session, session);
    if (!known) totals.sessions++;
    facts.to = Math.max(facts.to, at);
    const denied = main.outcome === 'deny';
    if (denied || main.outcome === 'attempt') {
      for (const counts of [totals, facts]) {
        counts.calls++;
        if (denied) counts.denials++;
      }
      overTime.addCall(at, denied ? (main.gate ?? NO_GATE) : undefined);
    }
    session.compliance.add(run);
    gates.add(run, facts);
    cutShort.add(run);
    citations.add(run);
    latency.add(run);
    timelines.add(run, facts);
  }

  for (const { compliance } of live.values()) compliance.finish();
  const iso = (time: number): string | null => (Number.isFinite(time) ? new Date(time).toISOString() : null);
  return {
    from: iso(from),
    to: iso(to),
    ...totals,
    ...gates.summary(),
    overTime: overTime.summary(),
    off: off.summary(now),
    cutShort: cutShort.summary(),
    ...citations.summary(),
    latency: latency.summary(),
    timelineCaps,
    timelines: timelines.summary(),
  };
}
