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
export interface EndingCounts {
  /** `gate` is undefined for the denial as a whole, which several gates may have made together. */
  add(gate: string | undefined, ending: Ending, denials: number): void;
  openDenials: number;
}

/** The denials of one target by the same gates, until it is known what came of them. */
interface OpenDenial {
  gates: string[];
  kind: 'read' | 'write';
  /** The paths that have yet to pass. A command that was denied as such has none. */
  waiting: Set<string>;
  times: number;
  lastAt: number;
  wentOn: boolean;
  /** It came at the end of a turn, and stopped no call. */
  isSendBack: boolean;
  letBy: Map<string, Ending>;
}

// Denials that one session may have open: fewer once all sessions together have many, which bounds memory.
const MAX_OPEN = { usual: 32, crowded: 2, crowdedFrom: 10_000 };
const MAX_PATHS = 32;
// A switch thrown later than this is not taken for an answer to the denial.
const SWITCH_WINDOW_MS = 10 * 60_000;

export const NO_GATE = '(no gate)';

const mayLetBy = (record: AuditRecord): boolean =>
  record.outcome === 'off' || record.outcome === 'warn' || (record.gate !== null && openGatesOf(record).length > 0);

function noteLetBy({ gates, letBy, waiting, lastAt }: OpenDenial, record: AuditRecord, at: number): void {
  const switchedOff = record.outcome === 'off' && at - lastAt <= SWITCH_WINDOW_MS;
  const scripted = record.reason === CHANGED_PAST_GATE && record.changed?.some((path) => waiting.has(path));
  for (const gate of gates) {
    if (letBy.has(gate)) continue;
    if (openGatesOf(record).includes(gate)) letBy.set(gate, 'released');
    else if (switchedOff || scripted) letBy.set(gate, 'gotPast');
  }
}

function noteWarned(denial: OpenDenial, exceptions: AuditRecord[]): void {
  // A gate in warn mode logs the reason that it would have denied with. Mere advice has another.
  const warned = exceptions
    .filter(({ outcome, reason }) => outcome === 'warn' && reason?.startsWith('deny'))
    .flatMap(gatesOf);
  for (const gate of denial.gates)
    if (warned.includes(gate) && !denial.letBy.has(gate)) denial.letBy.set(gate, 'gotPast');
}

/** Notes that a call with these paths passed. True if nothing of the denial is left waiting. */
function passes(denial: OpenDenial, paths: string[], exceptions: AuditRecord[]): boolean {
  denial.wentOn = true;
  if (paths.filter((path) => denial.waiting.delete(path)).length === 0) return false;
  noteWarned(denial, exceptions);
  return denial.waiting.size === 0;
}

/** Follows one agent's denials to their endings. */
export class Compliance {
  readonly #open = new Map<string, OpenDenial>();

  constructor(private readonly counts: EndingCounts) {}

  add(run: HookRun): void {
    const exceptions = run.records.filter(mayLetBy);
    const isAttempt = run.main.outcome === 'attempt';
    if (this.#open.size > 0 && (isAttempt || exceptions.length > 0)) {
      const paths = { read: pathsOf(run.main, 'read'), write: pathsOf(run.main, 'write') };
      this.#open.forEach((denial, key) => {
        for (const record of exceptions) noteLetBy(denial, record, run.at);
        const passed = isAttempt && passes(denial, paths[denial.kind], exceptions);
        if (passed || denial.letBy.size === denial.gates.length) this.#close(key, denial, passed);
      });
    }
    if (run.main.phase === 'finish') this.#closeSendBacks(exceptions);
    if (run.main.outcome === 'deny') this.#deny(run);
  }

  finish(): void {
    for (const [key, denial] of this.#open) this.#close(key, denial, false);
  }

  /** The turn's next end tells how a send-back went: a gate warns there if its findings were left. */
  #closeSendBacks(exceptions: AuditRecord[]): void {
    for (const [key, denial] of this.#open) {
      if (!denial.isSendBack) continue;
      noteWarned(denial, exceptions);
      this.#close(key, denial, true);
    }
  }

  #deny({ at, main }: HookRun): void {
    const named = gatesOf(main);
    const gates = named.length > 0 ? named : [NO_GATE];
    const kind = pathsOf(main, 'write').length > 0 ? 'write' : 'read';
    // `git commit > out.txt` is denied for its command, so a later write to out.txt proves nothing.
    const paths = gates.includes('commands') ? [] : pathsOf(main, kind).slice(0, MAX_PATHS);
    const key = [...gates, kind, ...(paths.length > 0 ? paths : [subjectOf(main)])].join('\0');
    const denial = this.#open.get(key) ?? {
      gates,
      kind,
      waiting: new Set(paths),
      times: 0,
      lastAt: at,
      wentOn: false,
      isSendBack: main.phase === 'finish',
      letBy: new Map(),
    };
    denial.wentOn = false;
    denial.times++;
    denial.lastAt = at;
    if (denial.times === 1) this.counts.openDenials++;
    this.#open.set(key, denial);
    const limit = this.counts.openDenials < MAX_OPEN.crowdedFrom ? MAX_OPEN.usual : MAX_OPEN.crowded;
    for (const [oldest, forgotten] of this.#open) {
      if (this.#open.size <= limit) break;
      this.#close(oldest, forgotten, false);
    }
  }

  #close(key: string, { gates, letBy, times, wentOn }: OpenDenial, passed: boolean): void {
    const ending = passed ? 'complied' : wentOn ? 'changedCourse' : 'noFurther';
    for (const gate of gates) this.counts.add(gate, letBy.get(gate) ?? ending, times);
    this.counts.add(undefined, [...letBy.values()][0] ?? ending, times);
    this.#open.delete(key);
    this.counts.openDenials--;
  }
}
