import { relativeTo } from '../../base/paths.js';
import { errorText } from '../../base/text.js';
import type { PolicyRun } from '../run/policy-run.js';

/** File times come from a coarser clock than Date.now(). */
export const CLOCK_SLACK_MS = 10;

export const isWatching = ({ savesFiles, policy }: PolicyRun): boolean => savesFiles && policy.ledgerReaders.length > 0;

/** Whether a changed file is this policy's business. */
export const isProjectFile = ({ policy }: PolicyRun, path: string): boolean =>
  relativeTo(policy.root, path) !== undefined &&
  relativeTo(policy.stateDir, path) === undefined &&
  !['/.git/', '/node_modules/'].some((folder) => path.includes(folder, policy.root.length));

/** A failure here stops no call, but it shows in the log. */
export function noteUnwatched(run: PolicyRun, error: unknown): void {
  const speaker = { gate: 'changes', kind: 'procedural', mode: 'warn' } as const;
  run.results.push({ ...speaker, decision: 'pass', notices: [], cutShort: errorText(error) });
}
