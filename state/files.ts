import { chmodSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Runs `write`, and again after creating the file's folder if that was missing. */
function inFolder(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    mkdirSync(dirname(path), { recursive: true });
    write();
  }
}

/** Readers see the old content or the new, never a part. A link stays a link, and the mode is kept. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    inFolder(target, () => writeFileSync(temporary, content));
    if (exists) chmodSync(temporary, statSync(target).mode);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** One append, so concurrent hooks need no lock. The leading newline closes a line that a killed writer left torn. */
export function appendLines(path: string, lines: string[]): void {
  inFolder(path, () => writeFileSync(path, `\n${lines.join('\n')}\n`, { flag: 'a', encoding: 'utf8' }));
}

/** Creates a folder that keeps itself out of git. */
export function ensureIgnoredFolder(folder: string): void {
  const ignoreFile = `${folder}/.gitignore`;
  if (!existsSync(ignoreFile)) inFolder(ignoreFile, () => writeFileSync(ignoreFile, '*\n'));
}
