import { loadPolicy } from '../../gates/engine/load-policy.js';
import type { PolicySource } from '../../gates/engine/policy.js';
import { writeAudit, type AuditEntry } from '../../state/audit-writer.js';
import { personsName } from '../switch-log.js';

/** Logged like the switch, so that `report` counts the time without hooks. */
export async function logChange(source: PolicySource, change: 'disabled' | 'restored', hosts: string[]): Promise<void> {
  if (hosts.length === 0) return;
  const { stateDir } = await loadPolicy(source, { runPlugins: false });
  const entry: AuditEntry = {
    session: 'cli',
    host: 'cli',
    call: null,
    tool: null,
    phase: 'switch',
    outcome: change === 'disabled' ? 'off' : 'event',
    gate: null,
    reason: `hooks-${change}`,
    source: 'agent',
    by: personsName(source.root),
    note: `${change} for ${hosts.join(', ')}`,
  };
  writeAudit(stateDir, [entry]);
}
