import { existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import lockfile from 'proper-lockfile';
import { makeFolder, replaceFile } from './files.js';

const STALE_MS = 2000;
const RETRY_MS = 15;
// A killed holder's lock takes up to 3 s to go stale.
const DEFAULT_WAIT_MS = 4000;

async function acquire(path: string, waitMs: number): Promise<() => void> {
  for (const deadline = Date.now() + waitMs; ;) {
    try {
      return lockfile.lockSync(path, { stale: STALE_MS, realpath: false, onCompromised: () => undefined });
    } catch (error) {
      // ENOENT: another process took over the same stale lock.
      if (!['ELOCKED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      if (Date.now() > deadline) throw new Error(`${path} is locked by another process`, { cause: error });
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/** `work` must be brief and safe to repeat: a lock held for two seconds can be taken over. */
export async function withLock<Result>(
  path: string,
  work: () => Result,
  waitMs: number = DEFAULT_WAIT_MS,
): Promise<Result> {
  makeFolder(dirname(path));
  const release = await acquire(path, waitMs);
  try {
    return work();
  } finally {
    try {
      release();
    } catch {
      // It was taken over, so it is no longer ours to remove.
    }
  }
}

/** A locked read-modify-write. `update` gets the text with its BOM, if any. Returns whether the file changed. */
export function rewriteFile(
  path: string,
  update: (current: string | undefined) => string | undefined,
  waitMs?: number,
): Promise<boolean> {
  const rewrite = (): boolean => {
    const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    const current = existsSync(path) ? decoder.decode(readFileSync(path)) : undefined;
    const next = update(current);
    if (next === undefined || next === current) return false;
    replaceFile(path, next);
    return true;
  };
  return withLock(path, rewrite, waitMs);
}
