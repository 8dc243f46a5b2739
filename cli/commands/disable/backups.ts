import { existsSync, readdirSync, renameSync } from 'node:fs';
import * as z from 'zod/mini';
import { HOST_NAMES, type HostName } from '../../../hosts/index.js';
import type { PolicySource } from '../../../engine/policy/policy.js';
import { ensureIgnoredFolder, saveCopy } from '../../../state/files.js';
import { shownPath } from '../../project/registrations.js';
import { settingsAt } from '../../../hosts/settings/settings-file.js';

// One file for each host and each `disable`, so that no backup is ever overwritten. `restore` only renames them.

const BACKUP_VERSION = 1;

const backupSchema = z.object({
  v: z.literal(BACKUP_VERSION),
  host: z.enum(HOST_NAMES),
  time: z.string(),
  before: z.string(),
  after: z.string(),
});

/** A host's whole file, just before and just after our entries were taken out. */
export type Backup = z.output<typeof backupSchema>;

const backupFolder = (source: PolicySource): string => `${source.folder}/state/backups`;

/** Returns the backup's path. */
export function saveBackup(
  source: PolicySource,
  original: string,
  backup: Pick<Backup, 'host' | 'before' | 'after'>,
): string {
  const time = new Date().toISOString();
  const path = `${backupFolder(source)}/${time.replace(/[:.]/g, '-')}-${backup.host}.disabled.json`;
  ensureIgnoredFolder(`${source.folder}/state`);
  saveCopy(path, `${JSON.stringify({ v: BACKUP_VERSION, time, ...backup }, null, 2)}\n`, original);
  return path;
}

/** The host's backups that haven't been restored, oldest first. */
export function waitingBackups(source: PolicySource, host: HostName): string[] {
  const folder = backupFolder(source);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => name.endsWith(`-${host}.disabled.json`))
    .sort()
    .map((name) => `${folder}/${name}`);
}

export function readBackup(source: PolicySource, path: string): Backup {
  const { value, text, fault } = settingsAt(path);
  if (fault && text === undefined)
    throw new Error(`Nothing was changed: the backup ${shownPath(source, path)}${fault}.`);
  const { data } = z.safeParse(backupSchema, value);
  if (data) return data;
  const isNewer = Number((value as { v?: unknown } | undefined)?.v) > BACKUP_VERSION;
  const cause = isNewer
    ? 'is from a newer release. Upgrade preflight-gate'
    : 'is damaged. Register the hooks afresh with preflight init';
  throw new Error(`Nothing was changed: the backup ${shownPath(source, path)} ${cause}.`);
}

export function markRestored(paths: string[]): void {
  // Another `restore` may have been quicker.
  for (const path of paths) if (existsSync(path)) renameSync(path, path.replace(/disabled\.json$/, 'restored.json'));
}
