import type { FileChange } from '../../../base/changes/version.js';
import { relativeTo } from '../../../base/paths.js';
import { changeWrites } from '../../../engine/changes/change-writes.js';
import { findingsIn, judgeChange, sessionlessRun } from '../../../engine/changes/judge-change.js';
import { GATE_FAILED, type GateResult } from '../../../engine/contract/decision.js';
import type { Finding } from '../../../engine/contract/verdict.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { projectSource } from '../../../engine/policy/source.js';
import { Journal } from '../../../state/journal.js';
import { TIME_LIMIT_MS } from './comparison.js';
import type { Judged, Placed, VerifyFinding } from './outcome.js';

/** A check that failed or gave up is a finding too, or a broken gate would let everything through. */
function lapseOf({ gate, reason, cutShort, notices, mode }: GateResult): Pick<VerifyFinding, 'level' | 'message'>[] {
  if (reason !== GATE_FAILED && !cutShort) return [];
  const cutOff = `The search of "${gate}" was cut short (${cutShort}), so it may have missed something. Run: preflight index`;
  return [
    { level: reason === GATE_FAILED && mode === 'deny' ? 'error' : 'warning', message: notices[0]?.text ?? cutOff },
  ];
}

/** Asks the gates that need no session. Files are given relative to `root`, which holds the policy's project. */
export async function judgeDiff(policy: Policy, allChanges: FileChange[], root: string): Promise<Judged> {
  const changes = allChanges.filter(({ path }) => relativeTo(policy.stateDir, path) === undefined);
  const run = sessionlessRun(policy, { session: 'verify', journal: new Journal(), limitMs: TIME_LIMIT_MS });
  // The policy may have been read from a copy.
  const configFile = (run.project.configFile = projectSource(policy.root).configFile);
  const gates = policy.changeJudges.filter((id) => policy.traits[id]?.judgesChanges);
  const results = await judgeChange(run, changeWrites(policy, changes), gates);

  const isError = ({ gate, decision, mode }: GateResult): boolean =>
    decision === 'deny' && mode === 'deny' && !policy.traits[gate]?.guesses;
  const placed = (gate: string, { path, line = 1, message }: Finding): Placed => ({
    gate,
    file: relativeTo(root, path) ?? path,
    line,
    message,
  });
  // Of a copy and a likeness, the sure one is reported.
  const sureFirst = results.toSorted((a, b) => +!!policy.traits[a.gate]?.guesses - +!!policy.traits[b.gate]?.guesses);
  const findings = findingsIn(sureFirst, isError).map(({ result, ...finding }): VerifyFinding => ({
    ...placed(result.gate, finding),
    level: isError(result) ? 'error' : 'warning',
  }));
  const lapses = results.flatMap((result) =>
    lapseOf(result).map(({ level, message }) => ({ ...placed(result.gate, { path: configFile, message }), level })),
  );
  const idle = gates.length === 0 && policy.root === root;
  return {
    files: changes.length,
    findings: [...findings.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1)), ...lapses],
    waivers: results.flatMap(({ gate, waivers = [] }) => waivers.map((waiver) => placed(gate, waiver))),
    notes: idle ? ['The policy has no gate that judges a change, such as content, duplicates or reuse.'] : [],
  };
}

/** Each file goes to the policy that `policyOf` gives for it, as a folder may have one of its own. */
export async function judgeByOwner(
  changes: FileChange[],
  home: Policy,
  policyOf: (path: string) => Promise<Policy>,
): Promise<Judged[]> {
  const shares = new Map<Policy, FileChange[]>([[home, []]]);
  for (const change of changes) {
    const policy = await policyOf(change.path);
    if (!shares.get(policy)?.push(change)) shares.set(policy, [change]);
  }
  const parts: Judged[] = [];
  for (const [policy, share] of shares) parts.push(await judgeDiff(policy, share, home.root));
  return parts;
}
