import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { dirname } from 'node:path';
import { giveTo, giveToFolderOwner, isRoot } from './ownership.js';

const STAGE_PREFIX = '.preflight-tmp-';
const ABANDONED_AFTER_MS = 60_000;

export function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  // Another hook may be making it too, which `recursive` allows.
  if (mkdirSync(folder, { recursive: true })) giveToFolderOwner(folder);
}

/** Writes in place, making the folder if that is missing. */
export function writeInPlace(path: string, text: string, flag: 'w' | 'a' = 'w'): void {
  const needsOwner = isRoot() && !existsSync(path);
  try {
    writeFileSync(path, text, { flag, encoding: 'utf8' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    makeFolder(dirname(path));
    writeFileSync(path, text, { flag, encoding: 'utf8' });
  }
  if (needsOwner) giveToFolderOwner(path);
}

function removeAbandonedStages(folder: string): void {
  try {
    for (const name of readdirSync(folder).filter((each) => each.startsWith(STAGE_PREFIX))) {
      const stage = `${folder}/${name}`;
      if (lstatSync(stage).mtimeMs < Date.now() - ABANDONED_AFTER_MS) rmSync(stage, { recursive: true });
    }
  } catch {
    // The next write in this folder tries again.
  }
}

/**
 * Readers see the old content or the new, never a part. A link stays a link, and the mode and owner are kept unless
 * they are given.
 */
export function replaceFile(
  path: string,
  content: string | Uint8Array,
  access: { mode?: number; owner?: Stats } = {},
): void {
  const old = existsSync(path) ? statSync(path) : undefined;
  const target = old ? realpathSync(path) : path;
  const { mode = old?.mode, owner = old } = access;
  const folder = dirname(target);
  makeFolder(folder);
  // Nobody else can look into this folder, and git never lists an entry named .git, so a kill leaves nothing to commit.
  const stage = mkdtempSync(`${folder}/${STAGE_PREFIX}`);
  const staged = `${stage}/.git`;
  try {
    writeFileSync(staged, content);
    if (owner) giveTo(staged, owner);
    else giveToFolderOwner(staged, folder);
    if (mode !== undefined) chmodSync(staged, mode);
    renameSync(staged, target);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  removeAbandonedStages(folder);
}

/** A copy of what is or was in `original`. That may hold a key, so only its owner can read the copy. */
export const saveCopy = (path: string, content: string | Uint8Array, original: string): void =>
  replaceFile(path, content, { mode: 0o600, owner: statSync(original) });

/** One append, so concurrent hooks need no lock. The leading newline closes a line that a killed writer left torn. */
export const appendLines = (path: string, lines: string[]): void => writeInPlace(path, `\n${lines.join('\n')}\n`, 'a');

/** Creates a folder that keeps itself out of git. */
export function ensureIgnoredFolder(folder: string): void {
  const ignoreFile = `${folder}/.gitignore`;
  if (existsSync(ignoreFile)) return;
  try {
    writeInPlace(ignoreFile, '*\n');
  } catch (error) {
    // A full disk leaves it empty, and it would then never be written again.
    if (existsSync(ignoreFile)) rmSync(ignoreFile);
    throw error;
  }
}
