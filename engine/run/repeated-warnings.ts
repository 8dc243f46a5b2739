import { digest } from '../../base/digest.js';
import { isFileAction } from './place-actions.js';
import type { PolicyRun } from './policy-run.js';

/**
 * Marks the warnings that this agent has already been given in full, of this file or another, since its last compaction.
 * A call that arrives through two registrations gets the same answer both times.
 */
export function markRepeatedWarnings({ results, actions, agent: { journal }, project, callId }: PolicyRun): void {
  for (const result of results) {
    if (result.decision !== 'warn' || !result.message) continue;
    const files = actions.filter(isFileAction).map(({ path }) => project.show(path));
    const wording = files.reduce((text, file) => text.replaceAll(file, ''), result.message);
    const key = `warned ${digest(JSON.stringify([result.gate, wording, journal.last('compacted')]))}`;
    const first = journal.last<string>(key);
    if (first === undefined) journal.add(key, callId);
    else result.repeated = first !== callId;
  }
}
