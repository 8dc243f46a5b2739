import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { auditFolder } from '../audit-record.js';
import { logHomes } from '../shared-log.js';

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
  /** The worktree that holds it, if it isn't in the shared log. */
  worktree?: string;
  /** Which of several people's logs it is part of. */
  log?: string;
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

/** What the ids of a worktree's own files start with. */
export const worktreePrefix = (worktree: string | undefined): string => (worktree ? `worktree/${worktree}/` : '');

/** One list a folder. The launcher can't read the policy, so it logs to the default folder wherever `stateDir` is. */
export function dayFiles({ root, stateDir, folder = `${root}/.preflight` }: AuditPlace): DayFile[][] {
  const seen = new Set<string>();
  const kinds = Object.entries({ 'default/': `${folder}/state`, 'moved/': stateDir });
  return kinds.flatMap(([kind, own]) =>
    logHomes(own).map(({ stateDir: home, worktree }) => {
      const audit = auditFolder(home);
      if (!existsSync(audit) || seen.has(realpathSync(audit))) return [];
      seen.add(realpathSync(audit));
      return dayFilesIn(audit, worktreePrefix(worktree) + kind).map((file) => ({ ...file, worktree }));
    }),
  );
}
