import { AUDIT_VERSION, auditFolder, type AuditRecord } from './audit-record.js';
import { appendLines, ensureIgnoredFolder } from './files.js';
import { sharedLog } from './shared-log.js';

export type AuditEntry = Omit<AuditRecord, 'v' | 'time'>;

/** toISOString() loads the time zone data, which takes longer than the rest of logging. */
function isoNow(): string {
  const now = new Date();
  const padded = (value: number, length: number = 2): string => String(value).padStart(length, '0');
  const day = `${now.getUTCFullYear()}-${padded(now.getUTCMonth() + 1)}-${padded(now.getUTCDate())}`;
  return `${day}T${padded(now.getUTCHours())}:${padded(now.getUTCMinutes())}:${padded(now.getUTCSeconds())}.${padded(now.getUTCMilliseconds(), 3)}Z`;
}

/** Never throws: a failure of the log must not change a verdict. */
export function writeAudit(stateDir: string, entries: AuditEntry[]): void {
  if (entries.length === 0) return;
  const [time, shared] = [isoNow(), sharedLog(stateDir)];
  // A sandbox may keep the hook out of the main checkout. The worktree's own log is read too, for as long as it exists.
  for (const folder of new Set([shared.stateDir, stateDir])) {
    try {
      ensureIgnoredFolder(stateDir);
      if (folder !== stateDir) ensureIgnoredFolder(folder);
      const lines = entries.map((entry) =>
        JSON.stringify({ v: AUDIT_VERSION, time, ...entry, checkout: shared.checkout }),
      );
      return appendLines(`${auditFolder(folder)}/${time.slice(0, 10)}.jsonl`, lines);
    } catch {
      // `doctor` reports a state folder that can't be written.
    }
  }
}
