import { AUDIT_VERSION, auditFolder, type AuditRecord } from './audit-record.js';
import { appendLines, ensureIgnoredFolder } from './files.js';

export type AuditEntry = Omit<AuditRecord, 'v' | 'time'>;

/** Never throws: a failure of the log must not change a verdict. */
export function writeAudit(stateDir: string, entries: AuditEntry[]): void {
  if (entries.length === 0) return;
  try {
    const time = new Date().toISOString();
    ensureIgnoredFolder(stateDir);
    const lines = entries.map((entry) => JSON.stringify({ v: AUDIT_VERSION, time, ...entry }));
    appendLines(`${auditFolder(stateDir)}/${time.slice(0, 10)}.jsonl`, lines);
  } catch {
    // `doctor` reports a state folder that can't be written.
  }
}
