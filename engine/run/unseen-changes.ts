import { joinPath } from '../../base/paths.js';
import type { Write } from '../contract/actions.js';
import { askGates, askPending } from './ask-gates.js';
import { DenialBudget } from './denial-budget.js';
import type { PolicyRun } from './policy-run.js';
import { joinMessages } from './join-messages.js';
import { placeAction } from './place-actions.js';

const SEARCH_LIMIT_MS = 1500;
const MAX_FILES_JUDGED = 50;
const MAX_FILES_SHOWN = 5;

/** After a script or the like: reports the guarded files that it changed although a write to them would have been denied. */
export async function reportUnseenChanges(run: PolicyRun, since: number): Promise<void> {
  const { policy, agent, project } = run;
  const closed = [...(await askPending(run)).keys()].filter(
    (gate) => !new DenialBudget(agent.journal, gate).state().released,
  );
  if (closed.length === 0) return;

  const { filesChangedSince } = await import('../../base/changed-files.lazy.js');
  const judged = new Set(run.actions.map((action) => action.kind === 'write' && action.path));
  const timeoutMs = Math.min(SEARCH_LIMIT_MS, run.timeLeft());
  const writes = (await filesChangedSince(policy.root, policy.paths, since, timeoutMs))
    .map((file) => joinPath(policy.root, file))
    .map((path) => placeAction(policy, { kind: 'write', change: 'write', path, named: path } as Write) as Write)
    .filter(({ guarded, path }) => guarded && !judged.has(path))
    .slice(0, MAX_FILES_JUDGED);
  if (writes.length === 0) return;

  const denials = (await askGates(run, 'before', writes)).filter(
    ({ gate, decision }) => closed.includes(gate) && decision === 'deny',
  );
  if (!denials[0]) return;
  const more = writes.length > MAX_FILES_SHOWN ? ' and more' : '';
  const shown = writes
    .slice(0, MAX_FILES_SHOWN)
    .map(({ path }) => project.show(path))
    .join(', ');
  const opening = `That command changed guarded files while a gate was closed: ${shown}${more}. This is logged; tell the user.`;
  run.results.push({
    ...denials[0],
    decision: 'advise',
    reason: 'changed-past-gate',
    message: `${opening}\n\n${joinMessages(denials)}`,
    notices: [],
    changed: writes.map(({ file }) => file ?? ''),
  });
}
