import { clip } from '../../../base/text.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { listed } from '../../output/format.js';
import { MAX_TEXT, subjectOf } from '../log/calls.js';
import { CHANGED_PAST_GATE, findingsOf, gatesOf, openGatesOf, pathsOf, type HookRun } from '../log/hook-runs.js';
import { NO_GATE, noEndings, type Endings } from './compliance.js';
import { entryOf, Latest, Tally, type Counted } from './tally.js';
import type { SessionFacts } from './timelines.js';

interface GateSummary {
  gate: string;
  denials: number;
  warnings: number;
  releases: number;
  endings: Endings;
  reasons: Counted[];
}

export interface Incident {
  time: string;
  session: string;
  parent: string | undefined;
  gate: string;
  /** The files, the first few by name. */
  files: string;
  command: string | undefined;
}

export interface Incidents {
  count: number;
  latest: Incident[];
}

export interface GatesSummary {
  gates: GateSummary[];
  mostDenied: Counted[];
  releases: Incidents;
  /** `script`: seen only afterwards. `release`, `warnMode`: writes that a gate would have denied. */
  gotPast: Record<'script' | 'release' | 'warnMode', Incidents>;
}

type GateTally = Omit<GateSummary, 'reasons'> & { reasons: Tally };

const LISTED = 20;
const TOP = 8;

function incident({ time, session, parent, command }: AuditRecord, gate: string | null, files: string[]): Incident {
  const line = command && clip(command, MAX_TEXT);
  return { time, session, parent, gate: gate ?? NO_GATE, files: clip(listed(files), MAX_TEXT), command: line };
}

const incidents = (latest: Latest<Incident>): Incidents => ({ count: latest.total, latest: latest.items() });

/** What each gate stopped, and what it didn't. */
export class GateCounts {
  readonly #gates = new Map<string, GateTally>();
  readonly #subjects = new Tally();
  readonly #releases = new Latest<Incident>(LISTED);
  readonly #script = new Latest<Incident>(LISTED);
  readonly #release = new Latest<Incident>(LISTED);
  readonly #warnMode = new Latest<Incident>(LISTED);

  of(gate: string): GateTally {
    return entryOf(this.#gates, gate, () => ({
      gate,
      denials: 0,
      warnings: 0,
      releases: 0,
      endings: noEndings(),
      reasons: new Tally(),
    }));
  }

  add({ main, records }: HookRun, session: SessionFacts): void {
    for (const record of records) {
      if (record.outcome === 'deny') this.#addDenial(record);
      else if (record.outcome === 'unlock') this.#addRelease(record, session);
      else if (record.reason === CHANGED_PAST_GATE)
        this.#script.add(incident(record, record.gate, record.changed ?? []));
      else if (record.outcome === 'warn') for (const gate of gatesOf(record)) this.of(gate).warnings++;
    }
    if (main.outcome !== 'attempt' || records.every(({ gate }) => gate === null)) return;
    const written = pathsOf(main, 'write');
    const [open] = records.flatMap(openGatesOf);
    // A hint that the gate gives beside a write in any mode is nothing that the write got past.
    const isHint = ({ gate, reason }: AuditRecord): boolean =>
      !reason?.startsWith('deny') && main.hints?.some((hint) => hint.gate === gate) === true;
    const warning = records.find((record) => record.outcome === 'warn' && !isHint(record));
    if (written.length > 0 && open) this.#release.add(incident(main, open, written));
    else if (written.length > 0 && warning) this.#warnMode.add(incident(main, warning.gate, written));
  }

  summary(): GatesSummary {
    const gates = [...this.#gates.values()].map((gate) => ({ ...gate, reasons: gate.reasons.top(TOP) }));
    return {
      gates: gates.sort((a, b) => b.denials - a.denials || b.warnings - a.warnings),
      mostDenied: this.#subjects.top(TOP),
      releases: incidents(this.#releases),
      gotPast: {
        script: incidents(this.#script),
        release: incidents(this.#release),
        warnMode: incidents(this.#warnMode),
      },
    };
  }

  #addDenial(record: AuditRecord): void {
    const gates = gatesOf(record);
    for (const gate of gates.length > 0 ? gates : [NO_GATE]) this.of(gate).denials++;
    for (const { gate, reason } of findingsOf(record)) if (reason) this.of(gate).reasons.add(reason);
    this.#subjects.add(subjectOf(record) || (record.tool ?? 'unknown'));
  }

  /** A gate stays open for that agent, so only its first release counts. Hooks that ran at once may each log one. */
  #addRelease(record: AuditRecord, { released }: SessionFacts): void {
    const gate = record.gate ?? NO_GATE;
    if (released.includes(gate)) return;
    released.push(gate);
    this.of(gate).releases++;
    this.#releases.add(incident(record, gate, pathsOf(record, 'write')));
  }
}
