import { digest } from '../../base/digest.js';
import { ignoredFiles } from '../../base/git.lazy.js';
import { relativeTo } from '../../base/paths.js';
import type { GateResult, Notice } from '../contract/decision.js';
import { DenialBudget } from '../run/denial-budget.js';
import type { PolicyRun } from '../run/policy-run.js';
import { storeResults } from '../run/store-results.js';
import { changeWrites } from './change-writes.js';
import { findingList } from './finding-list.js';
import { findingKey, findingsIn, judgeChange, unheard, type RaisedFinding } from './judge-change.js';
import { ownChanges } from './own-changes.js';

const GIT_LIMIT_MS = 1000;
const SENT_BACK = 'sent back for';
const PERSON_TOLD = 'person told of';

const keyOf = (finding: RaisedFinding): string => digest(findingKey(finding));

/** Those of `findings` that the journal doesn't have under `key`, where they are then noted. */
function firstTime({ agent: { journal } }: PolicyRun, key: string, findings: RaisedFinding[]): RaisedFinding[] {
  const known = new Set(journal.all<string[]>(key).flat());
  const fresh = findings.filter((finding) => !known.has(keyOf(finding)));
  if (fresh.length > 0) journal.add(key, fresh.map(keyOf));
  return fresh;
}

async function judgeOwnChanges(run: PolicyRun): Promise<GateResult[]> {
  const { policy } = run;
  const changes = ownChanges(run);
  const files = changes.map(({ path }) => relativeTo(policy.root, path) ?? '');
  const ignored = new Set(files[0] ? ignoredFiles(policy.root, files, Math.min(GIT_LIMIT_MS, run.timeLeft())) : []);
  const kept = changes.filter((_, index) => files[index] && !ignored.has(files[index]));
  return judgeChange(run, changeWrites(policy, kept), policy.changeJudges);
}

/** Judges all that the agent has changed, and fills in the run's results. Returns what it is to be sent back for. */
async function findingsOfRun(run: PolicyRun, maySendBack: boolean, notices: Notice[]): Promise<RaisedFinding[]> {
  const results = await judgeOwnChanges(run);
  await storeResults(run, results);
  const weighs = ({ decision, mode, gate }: GateResult): boolean =>
    decision === 'deny' && mode === 'deny' && !new DenialBudget(run.agent.journal, gate).state().released;
  const findings = findingsIn(results, weighs);
  const weighty = findings.filter(({ result }) => weighs(result));
  const fresh = maySendBack ? firstTime(run, SENT_BACK, weighty) : [];
  // Unless that is stored, the agent would be sent back at every turn.
  const sent = run.agent.journal.flush() ? fresh : [];
  const left = firstTime(
    run,
    PERSON_TOLD,
    findings.filter((finding) => !sent.includes(finding)),
  );
  if (left.length > 0) {
    const list = findingList(
      left.map((finding) => ({ ...finding, step: undefined })),
      run.project,
    );
    notices.push({ text: `The agent's changes still have these findings:\n${list}`, personOnly: true });
  }
  for (const result of results) {
    const isAmong = (list: RaisedFinding[]): boolean => list.some((finding) => finding.result === result);
    if (isAmong(sent)) run.results.push(result);
    else if (isAmong(left)) run.results.push({ ...result, decision: 'warn' });
    else run.results.push(unheard(result));
  }
  return sent;
}

/** One message with the findings under every policy, if the agent is to go on. */
export async function judgeTurn(
  runs: PolicyRun[],
  maySendBack: boolean,
): Promise<{ message?: string; notices: Notice[] }> {
  const [lists, notices]: [Set<string>, Notice[]] = [new Set(), []];
  for (const run of runs) {
    const findings = await findingsOfRun(run, maySendBack, notices);
    if (findings.length > 0) lists.add(findingList(findings, run.project));
  }
  const opening = 'Before you finish, mend what these changes of yours have added:';
  const closing = 'You are asked once. If you leave one as it is, tell the user why.';
  return { message: lists.size > 0 ? [opening, ...lists, closing].join('\n') : undefined, notices };
}
