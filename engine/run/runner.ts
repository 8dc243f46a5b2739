import { statOf } from '../../base/paths.js';
import { ensureIgnoredFolder, replaceFile } from '../../state/files.js';
import { startWatch } from '../changes/watch-calls.js';
import { stopsCall, type Decision, type Notice } from '../contract/decision.js';
import type { GateEvent } from '../contract/event.js';
import { afterCall, leaveHandover } from './after-call.js';
import { auditEntries } from './audit-entries.js';
import { beforeCall } from './before-call.js';
import { endTurn } from './end-of-turn.js';
import { forgetGreeting, greetAtStart, greetLate } from './greeting.js';
import { exchangeHeldAdvice } from './held-advice.js';
import { adviceIn, joinMessages, joinTexts, withoutRepeats } from './join-messages.js';
import { creditLoadedFiles, isReadUnderWay, markReadsUnderWay } from './loaded-files.js';
import { CONFIG } from './own-denials.js';
import type { PolicyRun } from './policy-run.js';
import { recordHeard } from './record-heard.js';

const PRUNE_EVERY_MS = 24 * 60 * 60 * 1000;

async function pruneDaily({ policy, savesFiles, event }: PolicyRun): Promise<void> {
  const marker = `${policy.stateDir}/cache/pruned`;
  if (!savesFiles || event.time - (statOf(marker)?.mtimeMs ?? 0) < PRUNE_EVERY_MS) return;
  try {
    ensureIgnoredFolder(policy.stateDir);
    replaceFile(marker, '');
    await (await import('../../state/prune.lazy.js')).pruneState(policy.stateDir, policy.retainDays, policy.folder);
  } catch {
    // Tomorrow's first session tries again.
  }
}

async function atStart(run: PolicyRun): Promise<void> {
  const { phase, compacted } = run.event;
  if (compacted || phase === 'compact') run.agent.history.recordCompaction();
  if (phase === 'compact') forgetGreeting(run);
  else await greetAtStart(run);
  await pruneDaily(run);
}

/** Fills in each run's results. Returns the advice that is no part of those. */
async function runGates({ phase }: GateEvent, runs: PolicyRun[]): Promise<(string | undefined)[]> {
  const advice = [];
  if (phase === 'before') {
    await beforeCall(runs);
    const isDenied = runs.some(({ results }) => results.some(stopsCall));
    advice.push(...runs.map((run) => exchangeHeldAdvice(run, isDenied)));
  } else if (phase === 'after') for (const run of runs) advice.push(await afterCall(run));
  else if (phase === 'loaded') runs.forEach(creditLoadedFiles);
  else for (const run of runs) await atStart(run);
  return phase === 'before' || phase === 'after' ? [...advice, await greetLate(runs)] : [];
}

/** A broken config is worth saying on every call; a slip in it, when a session starts and at each write. */
function configNotices({ policy, event, actions, results }: PolicyRun): Notice[] {
  if (event.phase === 'after' || event.phase === 'compact' || event.phase === 'loaded') return [];
  const writes = actions.filter((action) => action.kind === 'write');
  if (!policy.fault) return event.phase === 'start' || writes[0] ? policy.warnings.map((text) => ({ text })) : [];
  // Late advice would reach the agent after its repair, and say that the file is still broken.
  if (event.host.adviceComesLate && writes.some(({ path }) => path === (policy.faultIn ?? policy.configFile)))
    return [];
  const text = `${policy.fault}\n${policy.neverValid ? 'Writes are denied' : 'The last valid config applies'} until this is repaired.`;
  return [{ text, personOnly: results.some((result) => result.gate === CONFIG && stopsCall(result)) }];
}

/** Returns the advice that can be given now. Where the host drops it before a call, it waits for the event after. */
function handOver(runs: PolicyRun[], { phase, host }: GateEvent, advice: string | undefined): string | undefined {
  if (phase !== 'before') return advice;
  const late = host.adviceComesLate ? advice : undefined;
  for (const [index, run] of runs.entries()) leaveHandover(run, index === 0 ? late : undefined);
  return late ? undefined : advice;
}

/** Judges one event under every policy that has a say. A denial by any of them stands. */
export async function judge(event: GateEvent, runs: PolicyRun[]): Promise<Decision> {
  if (event.phase === 'loaded' && runs.some(isReadUnderWay)) return { notices: [], gates: [] };
  if (event.phase === 'finish') return endTurn(event, runs);
  const advice = await runGates(event, runs);
  const gates = runs.flatMap(({ results }) => results);
  const faults = runs.flatMap(configNotices);
  const notices = new Map([...gates.flatMap((result) => result.notices), ...faults].map((each) => [each.text, each]));
  const decision: Decision = {
    denial: joinMessages(withoutRepeats(gates.filter(stopsCall))),
    notices: [...notices.values()],
    gates,
  };
  if (!decision.denial) {
    if (event.phase === 'before') for (const run of runs) await startWatch(run);
    // These hosts show the person nothing beside a passing call, so the agent carries the news.
    const news = event.host.adviceComesLate && faults[0] ? ['Tell the user:', ...faults.map(({ text }) => text)] : [];
    decision.advice = handOver(runs, event, joinTexts([adviceIn(gates), ...advice, ...news]));
    decision.command = gates.find((result) => result.decision === 'rewrite')?.command;
  }
  for (const run of runs) {
    recordHeard(run, decision);
    if (run.callId && !decision.denial) markReadsUnderWay(run);
    const entries = run.stores.log && auditEntries(run, gates);
    run.agent.journal.flush();
    if (entries) run.stores.log?.(run.policy, entries);
  }
  return decision;
}
