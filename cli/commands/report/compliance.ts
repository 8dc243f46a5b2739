import type { AuditRecord } from '../../../state/audit-record.js';
import { subjectOf } from '../log/calls.js';
import { CHANGED_PAST_GATE, gatesOf, openGatesOf, pathsOf, type HookRun } from '../log/hook-runs.js';

/**
 * What came of a denial.
 * - `complied`: the same files later passed, with the gate still in force
 * - `changedCourse`: the agent went on with other calls, and those files or that command never passed
 * - `released`: MAX_DENY opened the gate
 * - `gotPast`: a script, warn mode or the off switch let the agent by
 * - `noFurther`: no call passed afterwards
 */
export const ENDINGS = ['complied', 'changedCourse', 'released', 'gotPast', 'noFurther'] as const;
export type Ending = (typeof ENDINGS)[number];
export type Endings = Record<Ending, number>;

export const noEndings = (): Endings => ({ complied: 0, changedCourse: 0, released: 0, gotPast: 0, noFurther: 0 });

/** What all sessions share. */
export interface Ledger {
  /** `gate` is undefined for the denial as a whole, which several gates may have made together. */
  add(gate: string | undefined, ending: Ending, denials: number): void;
  openEpisodes: number;
}

/** The denials of one target by the same gates, until it is known what came of them. */
interface Episode {
  gates: string[];
  kind: 'read' | 'write';
  /** The paths that have yet to pass. A command that was denied as such has none. */
  waiting: Set<string>;
  denials: number;
  lastAt: number;
  wentOn: boolean;
  waived: Map<string, Ending>;
}

// Episodes that one session may have open: fewer once all sessions together have many, which bounds memory.
const MAX_OPEN = { usual: 32, crowded: 2, crowdedFrom: 10_000 };
const MAX_PATHS = 32;
// A switch thrown later than this is not taken for an answer to the denial.
const SWITCH_WINDOW_MS = 10 * 60_000;

export const NO_GATE = '(no gate)';

const mayWaive = (record: AuditRecord): boolean =>
  record.outcome === 'off' || record.outcome === 'warn' || (record.gate !== null && openGatesOf(record).length > 0);

function waive({ gates, waived, waiting, lastAt }: Episode, record: AuditRecord, at: number): void {
  const switchedOff = record.outcome === 'off' && at - lastAt <= SWITCH_WINDOW_MS;
  const scripted = record.reason === CHANGED_PAST_GATE && record.changed?.some((path) => waiting.has(path));
  for (const gate of gates) {
    if (waived.has(gate)) continue;
    if (openGatesOf(record).includes(gate)) waived.set(gate, 'released');
    else if (switchedOff || scripted) waived.set(gate, 'gotPast');
  }
}

/** Notes that a call with these paths passed. True if nothing of the episode is left waiting. */
function passes(episode: Episode, paths: string[], waivers: AuditRecord[]): boolean {
  episode.wentOn = true;
  if (paths.filter((path) => episode.waiting.delete(path)).length === 0) return false;
  // A gate in warn mode logs the reason that it would have denied with. Mere advice has another.
  const warned = waivers
    .filter(({ outcome, reason }) => outcome === 'warn' && reason?.startsWith('deny'))
    .flatMap(gatesOf);
  for (const gate of episode.gates)
    if (warned.includes(gate) && !episode.waived.has(gate)) episode.waived.set(gate, 'gotPast');
  return episode.waiting.size === 0;
}

/** Follows one agent's denials to their endings. */
export class Compliance {
  readonly #open = new Map<string, Episode>();
  readonly #ledger: Ledger;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  add(run: HookRun): void {
    const waivers = run.records.filter(mayWaive);
    const isAttempt = run.main.outcome === 'attempt';
    if (this.#open.size > 0 && (isAttempt || waivers.length > 0)) {
      const paths = { read: pathsOf(run.main, 'read'), write: pathsOf(run.main, 'write') };
      this.#open.forEach((episode, key) => {
        for (const record of waivers) waive(episode, record, run.at);
        const passed = isAttempt && passes(episode, paths[episode.kind], waivers);
        if (passed || episode.waived.size === episode.gates.length) this.#close(key, episode, passed);
      });
    }
    if (run.main.outcome === 'deny') this.#deny(run);
  }

  finish(): void {
    for (const [key, episode] of this.#open) this.#close(key, episode, false);
  }

  #deny({ at, main }: HookRun): void {
    const named = gatesOf(main);
    const gates = named.length > 0 ? named : [NO_GATE];
    const kind = pathsOf(main, 'write').length > 0 ? 'write' : 'read';
    // `git commit > out.txt` is denied for its command, so a later write to out.txt proves nothing.
    const paths = gates.includes('commands') ? [] : pathsOf(main, kind).slice(0, MAX_PATHS);
    const key = [...gates, kind, ...(paths.length > 0 ? paths : [subjectOf(main)])].join('\0');
    const episode = this.#open.get(key) ?? {
      gates,
      kind,
      waiting: new Set(paths),
      denials: 0,
      lastAt: at,
      wentOn: false,
      waived: new Map(),
    };
    episode.wentOn = false;
    episode.denials++;
    episode.lastAt = at;
    if (episode.denials === 1) this.#ledger.openEpisodes++;
    this.#open.set(key, episode);
    const limit = this.#ledger.openEpisodes < MAX_OPEN.crowdedFrom ? MAX_OPEN.usual : MAX_OPEN.crowded;
    for (const [oldest, forgotten] of this.#open) {
      if (this.#open.size <= limit) break;
      this.#close(oldest, forgotten, false);
    }
  }

  #close(key: string, { gates, waived, denials, wentOn }: Episode, passed: boolean): void {
    const unwaived = passed ? 'complied' : wentOn ? 'changedCourse' : 'noFurther';
    for (const gate of gates) this.#ledger.add(gate, waived.get(gate) ?? unwaived, denials);
    this.#ledger.add(undefined, [...waived.values()][0] ?? unwaived, denials);
    this.#open.delete(key);
    this.#ledger.openEpisodes--;
  }
}
