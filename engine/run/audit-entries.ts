import { clip } from '../../base/text.js';
import { MAX_LOGGED_HINTS, type GateFinding, type Outcome } from '../../state/audit-record.js';
import type { AuditEntry } from '../../state/audit-writer.js';
import { GATE_FAILED, stopsCall, type GateResult } from '../contract/decision.js';
import { withLoggedCall } from './logged-call.js';
import { newClaims } from './new-claims.js';
import type { PolicyRun } from './policy-run.js';

/** One for each gate that gave a reason, or objected without one. */
function findingsOf(results: GateResult[]): GateFinding[] {
  const findings = results.flatMap(({ gate, decision, reason }) => {
    const code = reason ?? ((decision === 'deny' || decision === 'warn') && `deny-${gate}`);
    return code ? [{ gate, reason: clip(code, 300) }] : [];
  });
  return findings.filter((finding, index) => findings.findIndex(({ gate }) => gate === finding.gate) === index);
}

function entryOf(run: PolicyRun, outcome: Outcome, findings: GateFinding[], changed?: string[]): AuditEntry {
  const { event, agent, parent, callId } = run;
  return {
    session: agent.id,
    parent: parent?.id,
    host: event.host.name,
    call: callId || null,
    tool: event.tool || null,
    phase: event.compacted ? 'compact' : event.phase,
    outcome,
    gate: findings[0]?.gate ?? null,
    reason: findings[0]?.reason ?? null,
    source: event.source,
    findings: findings.length > 1 ? findings : undefined,
    input: event.input || undefined,
    exit: event.result?.exit,
    ms: Math.round(process.uptime() * 1000),
    changed,
  };
}

/** What the gates' searches showed to the agent or found answered, and which of them were cut short. */
function searchesOf({ results }: PolicyRun, isDenied: boolean): Pick<AuditEntry, 'hints' | 'cutShort'> {
  const hints = results
    .filter((result) => (isDenied ? stopsCall(result) : result.decision !== 'released'))
    .flatMap(({ gate, hints = [] }) => hints.map((hint) => ({ gate, ...hint, name: clip(hint.name, 300) })));
  const cutShort = findingsOf(results.flatMap((each) => (each.cutShort ? { ...each, reason: each.cutShort } : [])));
  return {
    hints: hints.length > 0 ? hints.slice(0, MAX_LOGGED_HINTS) : undefined,
    cutShort: cutShort.length > 0 ? cutShort : undefined,
  };
}

function entriesOf(run: PolicyRun, all: GateResult[]): AuditEntry[] {
  const { phase, result } = run.event;
  const decided = (...decisions: GateResult['decision'][]): GateResult[] =>
    run.results.filter(({ decision, changed }) => decisions.includes(decision) && !changed);
  const denials = findingsOf(all.filter(stopsCall));
  // Warnings about a call that never ran are left out, but a crash always leaves a trace.
  const warnings = decided('warn', 'advise').filter(({ reason }) => denials.length === 0 || reason === GATE_FAILED);
  const remarks = [
    ...run.results.flatMap(({ gate, justReleased }) =>
      justReleased ? entryOf(run, 'unlock', [{ gate, reason: 'max-deny' }]) : [],
    ),
    ...findingsOf(warnings).map((finding) => entryOf(run, 'warn', [finding])),
  ];
  const details = { ...searchesOf(run, denials.length > 0), claims: newClaims(run) };
  if (denials.length > 0) return [...remarks, { ...entryOf(run, 'deny', denials), ...details }];
  const outcome = phase === 'before' ? 'attempt' : phase !== 'after' ? 'event' : result?.succeeded ? 'allow' : 'fail';
  const released = findingsOf(decided('released').map((each) => ({ ...each, reason: 'released' })));
  return [
    ...remarks,
    { ...entryOf(run, outcome, [...findingsOf(decided('pass', 'rewrite')), ...released]), ...details },
    ...run.results.flatMap((each) => (each.changed ? entryOf(run, 'warn', findingsOf([each]), each.changed) : [])),
  ];
}

/** One record for the call, and one for each warning and release. `all` holds the results under every policy. */
export const auditEntries = (run: PolicyRun, all: GateResult[]): AuditEntry[] =>
  run.callId || run.event.phase === 'loaded' ? withLoggedCall(run, entriesOf(run, all)) : entriesOf(run, all);
