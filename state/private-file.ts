import { lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { replaceFile } from './files.js';

function assertPrivate(folder: string): void {
  const stats = lstatSync(folder);
  const user = process.getuid?.();
  const isShared = user !== undefined && (stats.uid !== user || (stats.mode & 0o022) !== 0);
  if (!stats.isDirectory() || isShared) throw new Error(`${folder} is not a private folder`);
}

export function removeOlderThan(folder: string, ageMs: number): void {
  for (const name of readdirSync(folder)) {
    const stats = lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.mtimeMs < Date.now() - ageMs) rmSync(`${folder}/${name}`, { force: true });
  }
}

/** Writes a file that only this user can read or replace. */
export function savePrivately(path: string, content: string, pruneAfterMs?: number): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  assertPrivate(folder);
  if (pruneAfterMs !== undefined) removeOlderThan(folder, pruneAfterMs);
  replaceFile(path, content, { mode: 0o600 });
}
