import { isDeepStrictEqual } from 'node:util';
import { baseName, statOf } from '../../../base/paths.js';
import { ignoredFiles } from '../../../base/git.lazy.js';
import { listFiles } from '../../../base/list-files.lazy.js';
import { RecentMap } from '../../../base/recent-map.js';
import type { GateResult } from '../../../engine/contract/decision.js';
import type { Gate } from '../../../engine/contract/gate.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { loadGate } from '../../../engine/run/ask-gates.js';
import { gateIds } from '../../../engine/run/gate-groups.js';
import { CONFIG, LIMITS } from '../../../engine/run/own-denials.js';
import { placeAction } from '../../../engine/run/place-actions.js';
import { PolicyRun } from '../../../engine/run/policy-run.js';
import { judge } from '../../../engine/run/runner.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { Journal } from '../../../state/journal.js';
import { sheetPath } from '../../../state/locations.js';
import { gatesThat, guardingGates } from '../../project/gate-settings.js';
import { GIT_LIMIT_MS } from '../../project/project-files.js';
import { pathsOf, type HookRun } from '../log/hook-runs.js';
import { basisOf, isGuardedWrite, settingsFor, standIn, type Basis, type Case } from './basis.js';
import { actionOf, eventOf, loggedObjections, verdictOf, type CallVerdict, type Objection } from './logged-call.js';

// Bounds the memory. The agents that have been idle longest are forgotten.
const MAX_AGENTS = 2000;

export type Replayed =
  { was: CallVerdict; now: CallVerdict; why?: undefined } | { was: CallVerdict | { outcome: 'off' }; why: string };

export interface Comparison {
  /** The policy that the calls ran under, and since when its file has been as it is. */
  earlier: Policy;
  earlierSince: number;
  candidate: Policy;
}

/** The call writes the agent's sheet, or is a guarded write that the sheet gate let by. */
function showsSheet({ record, logged, earlier }: Pick<Case, 'record' | 'logged' | 'earlier'>): boolean {
  if (pathsOf(record, 'write').some((path) => baseName(path) === baseName(sheetPath('', record.session)))) return true;
  const guarded = record.outcome === 'attempt' ? earlier.actions.filter(isGuardedWrite) : [];
  const passed = (id: string): boolean =>
    !logged.some(({ gate }) => gate === id) && settingsFor(earlier.policy, id, guarded).some(Boolean);
  return guarded.length > 0 && gatesThat(earlier.policy, ({ needsSheet }) => needsSheet).some(passed);
}

function objectionOf({ gate, decision, overruled, reason }: GateResult): Objection[] {
  if (decision === 'released') return [{ gate, outcome: decision, reason: decision }];
  if (decision === 'advise' && reason) return [{ gate, outcome: 'warn', reason }];
  return (decision === 'deny' && !overruled) || decision === 'warn'
    ? [{ gate, outcome: decision, reason: reason ?? '' }]
    : [];
}

/** Judges logged calls anew, in their order, with each agent's reads and denials kept in memory. */
export class Replayer {
  private readonly journals = new RecentMap<Journal>(MAX_AGENTS);
  private readonly withSheet = new Set<string>();
  private readonly bases = new Map<Gate, Basis>();
  /** The candidate, with a stand-in for each gate that answers as `bases` says. */
  private readonly policy: Policy;
  private readonly needsHistory: boolean;
  private readonly remappedTools: string[];

  private constructor(
    private readonly comparison: Comparison,
    private readonly gates: Gate[],
    private readonly isIgnored: Map<string, boolean>,
  ) {
    const { earlier, candidate } = comparison;
    const standIns = gates.map((gate) => [
      gate.id,
      async () => ({ default: standIn(gate, this.bases.get(gate), candidate) }),
    ]);
    this.policy = {
      ...candidate,
      plugins: [],
      builtIns: { ...candidate.builtIns, gates: Object.fromEntries(standIns) },
    };
    this.needsHistory = guardingGates(candidate).length > 0;
    const tools = Object.keys({ ...earlier.tools, ...candidate.tools });
    this.remappedTools = tools
      .filter((tool) => !isDeepStrictEqual(earlier.tools[tool], candidate.tools[tool]))
      .map((tool) => tool.replace(/^mcp__.+?__/, ''));
  }

  static async open(comparison: Comparison): Promise<Replayer> {
    const { candidate } = comparison;
    const gates = await Promise.all(gateIds(candidate).map((id) => loadGate(candidate, id)));
    const tracked = await listFiles(candidate.root, { which: 'tracked', timeoutMs: GIT_LIMIT_MS });
    return new Replayer(comparison, gates, new Map(tracked.map((file) => [file, false])));
  }

  private journalOf(session: string): Journal {
    const journal = this.journals.get(session) ?? new Journal();
    this.journals.set(session, journal);
    return journal;
  }

  /** The runner would start git at each objection. This asks it once for each untracked file. */
  private ignored(files: string[]): string[] {
    const unknown = files.filter((file) => !this.isIgnored.has(file));
    const ignored = unknown.length > 0 ? ignoredFiles(this.policy.root, unknown, GIT_LIMIT_MS) : [];
    for (const file of unknown) this.isIgnored.set(file, ignored.includes(file));
    return files.filter((file) => this.isIgnored.get(file));
  }

  private runOf(record: AuditRecord, phase: 'before' | 'after' | 'compact' | 'loaded'): PolicyRun {
    const { policy } = this;
    const actions = (record.actions ?? []).map((action) => actionOf(policy, action));
    const stores = { journal: () => this.journalOf(record.session), ignored: (files: string[]) => this.ignored(files) };
    return new PolicyRun(eventOf(policy, record, phase), policy, actions, stores);
  }

  /** Notes what a record that is no call's start tells of the agent. */
  async remember(record: AuditRecord): Promise<void> {
    const phase = record.phase === 'compact' || record.phase === 'loaded' ? record.phase : 'after';
    if (!this.needsHistory || (phase === 'after' && record.outcome !== 'allow')) return;
    const run = this.runOf(record, phase);
    await judge(run.event, [run]);
  }

  private hasSheet(call: Pick<Case, 'record' | 'logged' | 'earlier'>): boolean {
    const { session, parent } = call.record;
    if (!this.withSheet.has(session) && showsSheet(call)) this.withSheet.add(session);
    return [session, parent].some(
      (id) => id !== undefined && (this.withSheet.has(id) || statOf(sheetPath(call.earlier.policy.stateDir, id))),
    );
  }

  private caseOf(run: HookRun): Case {
    const { main: record } = run;
    const { earlier: policy, earlierSince, candidate } = this.comparison;
    const logged = loggedObjections(run);
    const earlier = {
      policy,
      actions: (record.actions ?? []).map((action) => placeAction(policy, actionOf(policy, action))),
    };
    return {
      record,
      logged,
      earlier,
      candidate,
      run: this.runOf(record, 'before'),
      isEarlierCertain: run.at >= earlierSince,
      wroteSheet: this.hasSheet({ record, logged, earlier }),
      kindOf: (id) => this.gates.find((gate) => gate.id === id)?.kind,
    };
  }

  /** Objections that no change of this policy touches: the engine's own, and those of another policy that heard the call. */
  private standing({ logged, earlier, isEarlierCertain }: Case): Objection[] {
    const wasOff = (gate: string): boolean => !settingsFor(earlier.policy, gate, earlier.actions).some(Boolean);
    return logged.filter(
      ({ gate, outcome }) =>
        gate === CONFIG || (outcome === 'deny' && gate !== LIMITS && isEarlierCertain && wasOff(gate)),
    );
  }

  async judge(run: HookRun): Promise<Replayed> {
    const { main } = run;
    if (main.outcome === 'off')
      return { was: { outcome: 'off' }, why: 'the hooks were off, so the log does not say what the call did' };
    const call = this.caseOf(run);
    const was = verdictOf(call.logged);
    if (!main.actions) return { was, why: 'the log does not say what the call did' };
    if (this.remappedTools.some((tool) => main.tool?.endsWith(tool)))
      return { was, why: "tools: the log holds no tool's arguments" };

    const { bases } = this;
    bases.clear();
    for (const gate of this.gates) {
      const basis = basisOf(gate, call);
      if (basis) bases.set(gate, basis);
    }
    const objections = (await judge(call.run.event, [call.run])).gates
      .flatMap(objectionOf)
      .map((objection) => this.withLoggedCount(objection, call));
    const now = verdictOf([...objections, ...this.standing(call)]);
    const couldChange = ({ mode }: Basis): boolean =>
      now.outcome === 'pass' || (now.outcome !== 'deny' && mode === 'deny');
    for (const [{ id }, basis] of bases) {
      if (basis.from !== 'log' && basis.doubt && couldChange(basis) && !now.gates.includes(id))
        return { was, why: `${id}: ${basis.doubt}` };
    }
    return { was, now };
  }

  /** Where the gate counted under the same `maxDeny`, the hook's count stands: it also saw calls from before the log begins. */
  private withLoggedCount(objection: Objection, { logged }: Case): Objection {
    const { earlier, candidate } = this.comparison;
    const isFromLog = [...this.bases].some(([{ id }, { from }]) => id === objection.gate && from === 'log');
    const counted = logged.find(({ gate, outcome }) => gate === objection.gate && outcome !== 'warn');
    return counted && isFromLog && objection.outcome !== 'warn' && earlier.maxDeny === candidate.maxDeny
      ? counted
      : objection;
  }
}
