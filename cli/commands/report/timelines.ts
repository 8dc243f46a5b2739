import { RecentMap } from '../../../base/recent-map.js';
import { CallJoiner, type Call } from '../log/calls.js';
import type { HookRun } from '../log/hook-runs.js';

export interface TimelineEntry extends Pick<Call, 'time' | 'tool' | 'subject' | 'outcome' | 'exit' | 'notes'> {
  /** Counts the session's entries from 0, so a jump shows how many were left out. */
  index: number;
}

export interface SessionFacts {
  session: string;
  parent: string | undefined;
  host: string;
  from: number;
  to: number;
  calls: number;
  denials: number;
  /** The gates that MAX_DENY opened. */
  released: string[];
  /** How many entries a whole timeline would have. */
  length: number;
}

export interface Timeline extends Omit<SessionFacts, 'from' | 'to'> {
  from: string;
  to: string;
  entries: TimelineEntry[];
}

export interface TimelineCaps {
  sessions: number;
  entries: number;
}

interface Kept {
  index: number;
  call: Call;
}

export const involves = (entry: TimelineEntry, outcome: string): boolean =>
  entry.outcome === outcome || entry.notes.some((note) => note.outcome === outcome);

const isNotable = ({ call }: Kept): boolean =>
  call.notes.length > 0 || call.outcome === 'deny' || call.outcome === 'off';

// The calls after a denial show what the agent did about it.
const CALLS_KEPT_AFTER = 4;

/** Keeps what gates had a say on, then what followed it, then the rest; of each, the latest. */
function thinned(entries: Kept[], size: number): Kept[] {
  if (entries.length <= size) return entries;
  let lastNotable = -Infinity;
  const ranked = entries.map((entry) => {
    if (isNotable(entry)) lastNotable = entry.index;
    const distance = entry.index - lastNotable;
    return { entry, rank: distance === 0 ? 0 : distance <= CALLS_KEPT_AFTER ? 1 : 2 };
  });
  const best = ranked.sort((a, b) => a.rank - b.rank || b.entry.index - a.entry.index).slice(0, size);
  return best.map(({ entry }) => entry).sort((a, b) => a.index - b.index);
}

function timelineEntry({ index, call: { time, tool, subject, outcome, exit, notes } }: Kept): TimelineEntry {
  return { index, time, tool, subject, outcome, exit, notes };
}

/** The calls of the latest sessions. */
export class Timelines {
  readonly #joiner = new CallJoiner();
  readonly #sessions: RecentMap<{ facts: SessionFacts; entries: Kept[] }>;

  constructor(private readonly caps: TimelineCaps) {
    this.#sessions = new RecentMap(caps.sessions);
  }

  add(run: HookRun, facts: SessionFacts): void {
    const { call, isNew } = this.#joiner.add(run);
    const line = this.#sessions.get(facts.session) ?? { facts, entries: [] };
    this.#sessions.set(facts.session, line);
    if (!isNew) return;
    if (line.entries.length >= 1.5 * this.caps.entries) line.entries = thinned(line.entries, this.caps.entries);
    line.entries.push({ index: facts.length++, call });
  }

  summary(): Timeline[] {
    const latest = this.#sessions
      .values()
      .sort((a, b) => b.facts.to - a.facts.to)
      .slice(0, this.caps.sessions);
    return latest.map(({ facts, entries }) => ({
      ...facts,
      from: new Date(facts.from).toISOString(),
      to: new Date(facts.to).toISOString(),
      entries: thinned(entries, this.caps.entries).map(timelineEntry),
    }));
  }
}
