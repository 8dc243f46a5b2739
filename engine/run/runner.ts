import { statOf } from '../../base/paths.js';
import type { AuditEntry } from '../../state/audit-writer.js';
import { ensureIgnoredFolder, replaceFile } from '../../state/files.js';
import { hasUnseenEffects, leaveHandover, recordResult, takeHandover } from './after-call.js';
import { applyRulings, judgementOf } from './store-results.js';
import { askGates } from './ask-gates.js';
import { auditEntries, baseEntry } from './audit-entries.js';
import type { GateEvent, Judgement } from '../contract/event.js';
import { forgetGreeting, greetAtStart, greetLate } from './greeting.js';
import { diskStores, Hearing, type Stores } from './policy-run.js';
import { opinionsBefore } from './before-call.js';
import { joinParagraphs } from './paragraphs.js';
import { changesPastGate } from './unseen-changes.js';
import type { ResolvedAction } from './place-actions.js';
import type { Policy } from '../policy/policy.js';
import { rule, withoutPower, type Ruling } from './outcomes.js';

const PRUNE_EVERY_MS = 24 * 60 * 60 * 1000;

/** A policy, and the actions that fall to it. */
export interface Scope {
  policy: Policy;
  actions: ResolvedAction[];
}

interface Outcome {
  rulings: Ruling[];
  advice?: (string | undefined)[];
  entries?: Map<Hearing, AuditEntry>;
}

async function pruneDaily({ policy, stores, event }: Hearing): Promise<void> {
  const marker = `${policy.stateDir}/cache/pruned`;
  if (stores.dryRun || event.source === 'probe' || event.time - (statOf(marker)?.mtimeMs ?? 0) < PRUNE_EVERY_MS) return;
  try {
    ensureIgnoredFolder(policy.stateDir);
    replaceFile(marker, '');
    await (await import('../../state/prune.lazy.js')).pruneState(policy.stateDir, policy.retainDays, policy.folder);
  } catch {
    // Tomorrow's first session tries again.
  }
}

async function atStart(hearings: Hearing[], event: GateEvent): Promise<Outcome> {
  const rulings: Ruling[] = [];
  for (const hearing of hearings) {
    if (event.compacted || event.phase === 'compact') hearing.agent.history.recordCompaction();
    if (event.phase === 'compact') forgetGreeting(hearing);
    else rulings.push(...(await greetAtStart(hearing)));
    await pruneDaily(hearing);
  }
  return { rulings };
}

async function beforeCall(hearings: Hearing[]): Promise<Outcome> {
  const writes = hearings.flatMap(({ actions, agent: { history }, event: { callId } }) =>
    actions.flatMap((action) => (action.kind === 'write' ? [{ history, callId, path: action.path }] : [])),
  );
  for (const { history, path, callId } of writes) if (callId) history.discardHiddenRead(path, callId);
  const rulings = await applyRulings(rule(await opinionsBefore(hearings)));
  if (!rulings.some(({ effect }) => effect === 'deny'))
    for (const { history, path } of writes) history.noteOthersChange(path);
  return { rulings, advice: [await greetLate(hearings, rulings)] };
}

async function afterCall(hearings: Hearing[]): Promise<Outcome> {
  const outcome: Required<Outcome> = { rulings: [], advice: [], entries: new Map() };
  for (const hearing of hearings) {
    const handover = takeHandover(hearing);
    recordResult(hearing, handover);
    // Kept even if a slow gate gets this process killed.
    hearing.agent.journal.flush();
    outcome.rulings.push(
      ...(await applyRulings((await askGates(hearing, 'after', hearing.actions)).map(withoutPower))),
    );
    const changes =
      handover && hasUnseenEffects(hearing.actions) ? await changesPastGate(hearing, handover.time) : undefined;
    outcome.advice.push(handover?.advice, changes?.message);
    if (changes)
      outcome.entries.set(hearing, {
        ...baseEntry(hearing, 'warn', [{ gate: changes.gate, reason: 'changed-past-gate' }]),
        changed: changes.files,
      });
  }
  outcome.advice.push(await greetLate(hearings, outcome.rulings));
  return outcome;
}

/** A broken config is worth saying on every call; a slip in it, when a session starts and at each write. */
function configNotices({ policy, event, actions }: Hearing): string[] {
  if (event.phase === 'after' || event.phase === 'compact') return [];
  // Late advice would reach the agent after its repair, and say that the file is still broken.
  const isRepair = actions.some((action) => action.kind === 'write' && action.path === policy.configFile);
  if (policy.fault && isRepair && event.adviceComesLate) return [];
  if (policy.fault)
    return [
      `${policy.fault}\n${policy.neverValid ? 'Writes are denied' : 'The last valid config applies'} until this is repaired.`,
    ];
  return event.phase === 'start' || actions.some(({ kind }) => kind === 'write') ? policy.warnings : [];
}

/** Returns the advice that can be given now. Where the host drops it before a call, it waits for the event after. */
function handOver(hearings: Hearing[], event: GateEvent, advice: string | undefined): string | undefined {
  if (event.phase !== 'before') return advice;
  const late = event.adviceComesLate ? advice : undefined;
  for (const [index, hearing] of hearings.entries()) leaveHandover(hearing, index === 0 ? late : undefined);
  return late ? undefined : advice;
}

const STEPS = { start: atStart, compact: atStart, before: beforeCall, after: afterCall };

/** Judges one event under every policy that has a say. A denial by any of them stands. */
export async function judge(event: GateEvent, scopes: Scope[], stores: Stores = diskStores): Promise<Judgement> {
  const hearings = scopes.map(({ policy, actions }) => new Hearing(event, policy, actions, stores));
  const { rulings, advice = [], entries } = await STEPS[event.phase](hearings, event);
  const judgement = judgementOf(rulings);
  const faults = hearings.flatMap(configNotices);
  judgement.notices.push(...faults);
  // These hosts show the person nothing beside a passing call, so the agent carries the news.
  const news = event.adviceComesLate && faults.length > 0 ? ['Tell the user:', ...faults] : [];
  if (!judgement.denial)
    judgement.advice = handOver(hearings, event, joinParagraphs([judgement.advice, ...advice, ...news]));
  for (const hearing of hearings) {
    hearing.agent.journal.flush();
    const extra = entries?.get(hearing);
    stores.log(hearing.policy, [...auditEntries(hearing, rulings), ...(extra ? [extra] : [])]);
  }
  return judgement;
}
