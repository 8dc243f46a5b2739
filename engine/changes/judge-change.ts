import { errorText } from '../../base/text.js';
import type { Journal } from '../../state/journal.js';
import type { Write } from '../contract/actions.js';
import { GATE_FAILED, resultOf, type GateResult } from '../contract/decision.js';
import type { GateEvent } from '../contract/event.js';
import type { Gate } from '../contract/gate.js';
import { pass, type Finding, type Verdict } from '../contract/verdict.js';
import type { Policy } from '../policy/policy.js';
import { loadGate } from '../run/ask-gates.js';
import { groupsOf } from '../run/gate-groups.js';
import { PolicyRun } from '../run/policy-run.js';

type Ask = (writes: Write[]) => Promise<Verdict | undefined>;

export interface RaisedFinding extends Finding {
  result: GateResult;
}

const objects = (verdict: Verdict | undefined): verdict is Verdict & { message: string } =>
  verdict?.decision === 'deny' || verdict?.decision === 'advise';

/** A gate that gives only a message is asked about each file alone, to learn which of them it means. */
async function findingsByFile(message: string, writes: Write[], ask: Ask, timeLeft: () => number): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const write of writes.length > 1 ? writes : []) {
    const verdict = timeLeft() > 0 ? await ask([write]) : undefined;
    if (objects(verdict)) findings.push({ path: write.path, message: verdict.message });
  }
  return findings.length > 0 ? findings : writes.slice(0, 1).map(({ path }) => ({ path, message }));
}

/** For judging a change that no host has told of. Nothing is stored or logged. */
export function sessionlessRun(
  policy: Policy,
  { session, journal, limitMs }: { session: string; journal: Journal; limitMs: number },
): PolicyRun {
  const time = Date.now();
  const noCall = { host: { name: '' }, tool: '', input: '', registration: '', actions: [], cwd: policy.root };
  const event: GateEvent = { ...noCall, phase: 'finish', session, source: 'probe', time, deadline: time + limitMs };
  return new PolicyRun(event, policy, [], { journal: () => journal });
}

/** Asks the gates that judge a finished change. Each objection comes back with its `findings`. */
export async function judgeChange(run: PolicyRun, writes: Write[], gates: string[]): Promise<GateResult[]> {
  const results: GateResult[] = [];
  for (const { id, setting, actions } of writes.length > 0 ? groupsOf(run, writes) : []) {
    // A plugin that didn't load may be one of them.
    if (!gates.includes(id) && !run.policy.plugins.some((plugin) => plugin.id === id && plugin.fault)) continue;
    const speaker = { gate: id, mode: setting.mode };
    try {
      const gate: Gate = await loadGate(run.policy, id);
      const ask: Ask = async (some) =>
        (gate.finish ?? gate.before)?.call(gate, { ...run.contextFor(id, setting.options, some), allWrites: writes });
      const verdict = await ask(actions as Write[]);
      const result = resultOf({ ...speaker, kind: gate.kind }, verdict ?? pass());
      if (objects(verdict))
        result.findings ??= await findingsByFile(verdict.message, actions as Write[], ask, () => run.timeLeft());
      results.push(result);
    } catch (error) {
      const notices = [{ text: `The gate "${id}" failed: ${errorText(error)}` }];
      results.push({ ...speaker, kind: 'procedural', decision: 'advise', reason: GATE_FAILED, findings: [], notices });
    }
  }
  return results;
}

/** A finding keeps this while lines around it come and go. */
export const findingKey = ({ path, subject, message, result }: RaisedFinding): string =>
  `${path}\n${subject ?? `${result.gate} ${message}`}`;

/** The findings of all results. Of gates that object to the same thing, the first that `weighs` is heard, or else the first. */
export function findingsIn(results: GateResult[], weighs: (result: GateResult) => boolean): RaisedFinding[] {
  const speakers = new Map<string, string>();
  return [...results.filter(weighs), ...results.filter((result) => !weighs(result))]
    .flatMap((result) =>
      result.decision === 'pass' ? [] : (result.findings ?? []).map((each) => ({ ...each, result })),
    )
    .filter((finding) => {
      const key = findingKey(finding);
      if (!speakers.has(key)) speakers.set(key, finding.result.gate);
      return speakers.get(key) === finding.result.gate;
    });
}

/** For the log, a result whose findings nobody is told this time is a pass. A crash or a notice stays as it is. */
export const unheard = (result: GateResult): GateResult =>
  result.findings?.length || result.decision === 'deny' ? { ...result, decision: 'pass', reason: undefined } : result;
