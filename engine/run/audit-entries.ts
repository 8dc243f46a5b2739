import { clip } from '../../base/text.js';
import type { GateFinding, Outcome } from '../../state/audit-record.js';
import type { AuditEntry } from '../../state/audit-writer.js';
import type { Hearing } from './policy-run.js';
import { loggedCall } from './logged-call.js';
import type { Ruling } from './outcomes.js';

function findingsOf(rulings: Ruling[]): GateFinding[] {
  const findings = rulings.flatMap(({ gate, verdict }) => {
    const reason = verdict.reason ?? (verdict.decision === 'deny' && `deny-${gate}`);
    return reason ? [{ gate, reason: clip(reason, 300) }] : [];
  });
  return findings.filter((finding, index) => findings.findIndex(({ gate }) => gate === finding.gate) === index);
}

/** What every record of this event shares. */
export function baseEntry(
  { event, agent, parent, callId, actions }: Hearing,
  outcome: Outcome,
  findings: GateFinding[] = [],
): AuditEntry {
  return {
    session: agent.id,
    parent: parent?.id,
    host: event.host,
    call: callId || null,
    tool: event.tool || null,
    phase: event.compacted ? 'compact' : event.phase,
    outcome,
    gate: findings[0]?.gate ?? null,
    reason: findings[0]?.reason ?? null,
    source: event.source,
    findings: findings.length > 1 ? findings : undefined,
    input: event.input || undefined,
    ...(callId && loggedCall(event, actions)),
    exit: event.result?.exit,
    ms: Math.round(process.uptime() * 1000),
  };
}

/** One record for the call, and one for each warning and release. */
export function auditEntries(hearing: Hearing, allRulings: Ruling[]): AuditEntry[] {
  const { phase, result } = hearing.event;
  const withEffect = (
    effects: Ruling['effect'][],
    rulings: Ruling[] = allRulings.filter((ruling) => ruling.hearing === hearing),
  ): GateFinding[] => findingsOf(rulings.filter(({ effect }) => effects.includes(effect)));
  const releases = withEffect(['release']).map(({ gate }) =>
    baseEntry(hearing, 'unlock', [{ gate, reason: 'max-deny' }]),
  );
  const denials = withEffect(['deny'], allRulings);
  if (denials.length > 0) return [...releases, baseEntry(hearing, 'deny', denials)];
  const warnings = withEffect(['warn', 'advise']).map((finding) => baseEntry(hearing, 'warn', [finding]));
  const outcome = phase === 'before' ? 'attempt' : phase !== 'after' ? 'event' : result?.succeeded ? 'allow' : 'fail';
  const passedOpen = withEffect(['release', 'open']).map(({ gate }) => ({ gate, reason: 'released' }));
  return [...releases, ...warnings, baseEntry(hearing, outcome, [...withEffect(['pass', 'rewrite']), ...passedOpen])];
}
