import { errorText } from '../../base/text.js';
import type { GateResult } from '../contract/decision.js';
import { factKey, type PolicyRun } from './policy-run.js';

const MAX_LOCK_WAIT_MS = 3200;

/** Records the gates' facts and, unless the call is denied, writes their files. */
export async function storeResults(run: PolicyRun, results: GateResult[], isAllowed: boolean = true): Promise<void> {
  for (const result of results) {
    const { gate, facts, factsIfAllowed, saves } = result;
    for (const [key, value] of Object.entries({ ...facts, ...(isAllowed && factsIfAllowed) }))
      run.agent.journal.add(factKey(gate, key), value);
    if (!saves?.length || !isAllowed || !run.savesFiles) continue;
    try {
      await (await import('./saves.lazy.js')).performSaves(saves, Math.min(MAX_LOCK_WAIT_MS, run.timeLeft()));
    } catch (error) {
      // A rewrite whose file can't be saved is dropped, and the call runs as it was.
      const notices = [{ text: `"${gate}" could not write its file: ${errorText(error)}` }];
      Object.assign(result, { decision: 'warn', reason: 'save-failed', message: undefined, notices });
    }
  }
}
