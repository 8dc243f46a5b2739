import type { Policy } from '../../../engine/policy/policy.js';
import { DAY_MS } from '../../../state/audit-reader/day-files.js';
import { AuditReader } from '../../../state/audit-reader.js';
import type { AuditRecord } from '../../../state/audit-record.js';
import { sharedLog } from '../../../state/shared-log.js';

/** What agents' hooks logged. Probes and commands say nothing about a host. */
export function* agentRecords(policy: Policy, since: number): Generator<AuditRecord> {
  for (const record of new AuditReader(policy, { since }).unread()) {
    if (record.source === 'agent' && record.phase !== 'switch') yield record;
  }
}

/** Only those of this checkout. Another worktree's agents have other journals, and work on another branch. */
export function* checkoutRecords(policy: Policy, since: number): Generator<AuditRecord> {
  const { checkout } = sharedLog(policy.stateDir);
  for (const record of agentRecords(policy, since)) if (record.checkout === checkout) yield record;
}

/** When each host's hook last ran, by host. Older days are read only while one of `wanted` is missing. */
export function lastFired(policy: Policy, wanted: string[]): Map<string, string> {
  const times = new Map<string, string>();
  for (const days of [1, 14, Infinity]) {
    for (const { host, time } of agentRecords(policy, Date.now() - days * DAY_MS)) times.set(host, time);
    if (wanted.every((host) => times.has(host))) break;
  }
  return times;
}
