import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { auditFolder } from '../audit-record.js';

export const DAY_MS = 86_400_000;

export interface AuditPlace {
  root: string;
  stateDir: string;
  /** The launcher's folder, if it isn't `<root>/.preflight`: the personal policy has its own. */
  folder?: string;
}

export interface DayFile {
  path: string;
  /** Names the file without its folder, so that a saved position survives moving the project. */
  id: string;
  /** The UTC midnight that ends the file's day. */
  endsAt: number;
  size: number;
}

const DAY_FILE = /^(\d{4}-\d\d-\d\d)\.jsonl$/;

/** The log files in one folder, oldest first. */
export function dayFilesIn(folder: string, idPrefix: string = ''): DayFile[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const path = `${folder}/${name}`;
      const endsAt = Date.parse(DAY_FILE.exec(name)?.[1] ?? '') + DAY_MS;
      const stats = Number.isNaN(endsAt) ? undefined : statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() ? [{ path, id: idPrefix + name, endsAt, size: stats.size }] : [];
    });
}

/** One list a folder. The launcher can't read the policy, so it logs to the default folder wherever `stateDir` is. */
export function dayFiles({ root, stateDir, folder = `${root}/.preflight` }: AuditPlace): DayFile[][] {
  const own = auditFolder(stateDir);
  const launchers = auditFolder(`${folder}/state`);
  const same = existsSync(own) && existsSync(launchers) && realpathSync(own) === realpathSync(launchers);
  return [dayFilesIn(launchers, 'default/'), same ? [] : dayFilesIn(own, 'moved/')];
}
