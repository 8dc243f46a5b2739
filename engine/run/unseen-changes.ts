import { joinPath } from '../../base/paths.js';
import type { Write } from '../contract/actions.js';
import { askGates, askPending } from './ask-gates.js';
import { DenialBudget } from './denial-budget.js';
import type { Hearing } from './policy-run.js';
import { placeAction } from './place-actions.js';

const SEARCH_LIMIT_MS = 1500;
const MAX_FILES_JUDGED = 50;
const MAX_FILES_SHOWN = 5;

export interface ChangesPastGate {
  gate: string;
  files: string[];
  message: string;
}

/** After a script or the like: the guarded files that it changed although a write to them would have been denied. */
export async function changesPastGate(hearing: Hearing, since: number): Promise<ChangesPastGate | undefined> {
  const { policy, agent, project } = hearing;
  const closed = (await askPending(hearing))
    .map(({ gate }) => gate)
    .filter((gate) => !new DenialBudget(agent.journal, gate).state().released);
  if (closed.length === 0) return undefined;

  const { filesChangedSince } = await import('../../base/changed-files.lazy.js');
  const judged = new Set(hearing.actions.map((action) => action.kind === 'write' && action.path));
  const timeoutMs = Math.min(SEARCH_LIMIT_MS, hearing.timeLeft());
  const writes = (await filesChangedSince(policy.root, policy.paths, since, timeoutMs))
    .map((file) => joinPath(policy.root, file))
    .map((path) => placeAction(policy, { kind: 'write', change: 'write', path, named: path }) as Write)
    .filter(({ guarded, path }) => guarded && !judged.has(path))
    .slice(0, MAX_FILES_JUDGED);
  if (writes.length === 0) return undefined;

  const objections = (await askGates(hearing, 'before', writes)).flatMap(({ gate, verdict }) =>
    closed.includes(gate) && verdict.decision === 'deny' ? [{ gate, message: verdict.message }] : [],
  );
  if (!objections[0]) return undefined;
  const more = writes.length > MAX_FILES_SHOWN ? ' and more' : '';
  const shown = writes
    .slice(0, MAX_FILES_SHOWN)
    .map(({ path }) => project.show(path))
    .join(', ');
  const opening = `That command changed guarded files while a gate was closed: ${shown}${more}. This is logged; tell the user.`;
  return {
    gate: objections[0].gate,
    files: writes.map(({ file }) => file ?? ''),
    message: [opening, ...objections.map(({ message }) => message)].join('\n\n'),
  };
}
