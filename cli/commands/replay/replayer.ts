import { isDeepStrictEqual } from 'node:util';
import { baseName, statOf } from '../../../base/paths.js';
import { recordResult } from '../../../engine/run/after-call.js';
import type { Opinion } from '../../../engine/run/ask-gates.js';
import type { Gate } from '../../../engine/contract/gate.js';
import { Hearing } from '../../../engine/run/policy-run.js';
import { placeAction } from '../../../engine/run/place-actions.js';
import { loadPlugin } from '../../../engine/policy/plugins.lazy.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { rule, type Ruling } from '../../../engine/run/outcomes.js';
import { builtInGates } from '../../../gates/index.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { Journal } from '../../../state/journal.js';
import { sheetPath } from '../../../state/locations.js';
import { RecentMap } from '../../../base/recent-map.js';
import { isOnAnywhere } from '../../project/gate-settings.js';
import { pathsOf, type HookRun } from '../log/hook-runs.js';
import { GatePanel } from './ask-again.js';
import { basisOf, isGuardedWrite, settingsFor, type Basis, type Case } from './basis.js';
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
  if (record.outcome !== 'attempt' || logged.some(({ gate }) => gate === 'preflight-sheet')) return false;
  const guarded = earlier.actions.filter(isGuardedWrite);
  return guarded.length > 0 && settingsFor(earlier.policy, 'preflight-sheet', guarded).some(Boolean);
}

function objectionOf({ gate, effect, verdict: { reason } }: Ruling): Objection[] {
  if (effect === 'deny' || effect === 'warn') return [{ gate, outcome: effect, reason: reason ?? '' }];
  if (effect === 'advise' && reason) return [{ gate, outcome: 'warn', reason }];
  return effect === 'release' || effect === 'open' ? [{ gate, outcome: 'released', reason: 'released' }] : [];
}

/** Judges logged calls anew, in their order, with each agent's reads and denials kept in memory. */
export class Replayer {
  private readonly journals = new RecentMap<Journal>(MAX_AGENTS);
  private readonly withSheet = new Set<string>();
  private readonly gates: Gate[];
  private readonly panel: GatePanel;
  private readonly needsHistory: boolean;
  private readonly remappedTools: string[];

  private constructor(
    private readonly comparison: Comparison,
    builtIn: Gate[],
  ) {
    const { earlier, candidate } = comparison;
    this.gates = [...builtIn, ...candidate.plugins.map((plugin) => loadPlugin(candidate, plugin))];
    this.panel = new GatePanel(candidate.root, builtIn);
    this.needsHistory = ['required-reads', 'read-before-edit'].some((gate) => isOnAnywhere(candidate, gate));
    const tools = Object.keys({ ...earlier.tools, ...candidate.tools });
    this.remappedTools = tools
      .filter((tool) => !isDeepStrictEqual(earlier.tools[tool], candidate.tools[tool]))
      .map((tool) => tool.replace(/^mcp__.+?__/, ''));
  }

  static async open(comparison: Comparison): Promise<Replayer> {
    const builtIn = await Promise.all(Object.values(builtInGates).map(async (load) => (await load()).default));
    return new Replayer(comparison, builtIn);
  }

  private journalOf(session: string): Journal {
    const journal = this.journals.get(session) ?? new Journal();
    this.journals.set(session, journal);
    return journal;
  }

  private hearingOf(record: AuditRecord, phase: 'before' | 'after' | 'compact'): Hearing {
    // A team's gates are never asked again, so the runner needn't know of them.
    const policy = { ...this.comparison.candidate, plugins: [] };
    const event = { ...eventOf(policy, record, phase), result: { succeeded: record.outcome === 'allow' } };
    const stores = { journal: () => this.journalOf(record.session), log: () => undefined, dryRun: true };
    return new Hearing(
      event,
      policy,
      (record.actions ?? []).map((action) => actionOf(policy, action)),
      stores,
    );
  }

  /** Notes what a record that is no call's start tells of the agent. */
  remember(record: AuditRecord): void {
    if (!this.needsHistory) return;
    if (record.phase === 'compact') this.hearingOf(record, 'compact').agent.history.recordCompaction();
    else if (record.outcome === 'allow') recordResult(this.hearingOf(record, 'after'), undefined);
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
    const hearing = this.hearingOf(record, 'before');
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
      hearing,
      isEarlierCertain: run.at >= earlierSince,
      wroteSheet: this.hasSheet({ record, logged, earlier }),
      kindOf: (id) => this.gates.find((gate) => gate.id === id)?.kind,
    };
  }

  private async opinionsOf({ hearing, record }: Case, bases: Map<Gate, Basis>): Promise<Opinion[]> {
    const toAsk = [...bases].flatMap(([{ id }, { from }]) => (from === 'gate' ? id : []));
    const asked = await this.panel.ask(hearing, record, toAsk);
    const fromLog = [...bases].flatMap(([{ id, kind }, basis]): Opinion[] =>
      basis.from === 'log' ? [{ hearing, gate: id, kind, mode: basis.mode, verdict: basis.verdict }] : [],
    );
    const order = [...bases.keys()].map(({ id }) => id);
    return [...asked, ...fromLog].sort((a, b) => order.indexOf(a.gate) - order.indexOf(b.gate));
  }

  /** Objections that no change of this policy touches: the engine's own, and those of another policy that heard the call. */
  private standing({ logged, earlier, isEarlierCertain }: Case): Objection[] {
    const wasOff = (gate: string): boolean => !settingsFor(earlier.policy, gate, earlier.actions).some(Boolean);
    return logged.filter(
      ({ gate, outcome }) =>
        gate === 'config' || (outcome === 'deny' && gate !== 'limits' && isEarlierCertain && wasOff(gate)),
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

    const bases = new Map<Gate, Basis>();
    for (const gate of this.gates) {
      const basis = basisOf(gate, call);
      if (basis) bases.set(gate, basis);
    }
    const objections = rule(await this.opinionsOf(call, bases))
      .flatMap(objectionOf)
      .map((objection) => this.withLoggedCount(objection, call, bases));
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
  private withLoggedCount(objection: Objection, { logged }: Case, bases: Map<Gate, Basis>): Objection {
    const { earlier, candidate } = this.comparison;
    const isFromLog = [...bases].some(([{ id }, { from }]) => id === objection.gate && from === 'log');
    const counted = logged.find(({ gate, outcome }) => gate === objection.gate && outcome !== 'warn');
    return counted && isFromLog && objection.outcome !== 'warn' && earlier.maxDeny === candidate.maxDeny
      ? counted
      : objection;
  }
}
