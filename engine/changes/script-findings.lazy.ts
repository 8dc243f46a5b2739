import type { FileChange } from '../../base/changes/version.js';
import type { Write } from '../contract/actions.js';
import { askGates } from '../run/ask-gates.js';
import { joinMessages } from '../run/join-messages.js';
import type { PolicyRun } from '../run/policy-run.js';
import { storeResults } from '../run/store-results.js';
import { changeWrites } from './change-writes.js';
import { findingList } from './finding-list.js';
import { findingsIn, judgeChange, unheard } from './judge-change.js';

const MAX_FILES_JUDGED = 50;
const MAX_FILES_SHOWN = 5;

/** Reports the guarded files that changed although a write to them would have been denied. */
async function reportPastGates(run: PolicyRun, changed: Write[], closed: string[]): Promise<void> {
  const writes = changed.filter(({ guarded }) => guarded).slice(0, MAX_FILES_JUDGED);
  if (writes.length === 0 || closed.length === 0) return;
  const denials = (await askGates(run, 'before', writes, (id) => closed.includes(id))).filter(
    ({ decision }) => decision === 'deny',
  );
  if (!denials[0]) return;
  const more = writes.length > MAX_FILES_SHOWN ? ' and more' : '';
  const shown = writes.slice(0, MAX_FILES_SHOWN).map(({ path }) => run.project.show(path));
  const opening = `That command changed guarded files while a gate was closed: ${shown.join(', ')}${more}. This is logged; tell the user.`;
  run.results.push({
    ...denials[0],
    decision: 'advise',
    reason: 'changed-past-gate',
    message: `${opening}\n\n${joinMessages(denials)}`,
    notices: [],
    changed: writes.map(({ file }) => file ?? ''),
  });
}

/** Tells the agent now, while mending is cheap, what the end of its turn would find. */
async function reportFindings(run: PolicyRun, writes: Write[]): Promise<void> {
  const results = await judgeChange(run, writes, run.policy.changeJudges);
  const findings = findingsIn(results, ({ mode }) => mode === 'deny');
  const message = `That command made changes that need mending:\n${findingList(findings, run.project)}`;
  await storeResults(run, results);
  for (const result of results) {
    const objects = findings.some((finding) => finding.result === result);
    // The results share one message, which is then said once.
    run.results.push(objects ? { ...result, decision: 'advise', message } : unheard(result));
  }
}

/** `closed` are the gates that still wait for a step. With `isOwn`, the changes are the agent's to answer for. */
export async function reportChanges(
  run: PolicyRun,
  changes: FileChange[],
  { closed, isOwn }: { closed: string[]; isOwn: boolean },
): Promise<void> {
  // The call's own writes were judged before it ran.
  const named = new Set(run.actions.map((action) => action.kind === 'write' && action.path));
  const writes = changeWrites(run.policy, changes);
  const unseen = writes.filter(({ path }) => !named.has(path));
  await reportPastGates(run, unseen, closed);
  if (isOwn && unseen.length > 0) await reportFindings(run, unseen);
}
