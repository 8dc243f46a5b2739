import type { Stats } from 'node:fs';
import { readChecked, writeChecked } from '../../state/checked-file.js';
import type { Rule, RuleFile } from './rule.js';

/** A file or folder, relative to the root, with the `stamp` that it had. */
export type Watch = Pick<RuleFile, 'file' | 'was'>;

export interface RuleIndex {
  /** A change to any of these, or to a rule, makes the index stale. */
  watched: Watch[];
  /** There are too many folders to watch, so a new match may go unseen until the next session starts. */
  wide?: boolean;
  rules: Rule[];
}

/** What to index: the rules of one folder (`''` or `packages/a/`), some files, or the matches of some globs. */
export type IndexSource =
  { folder: string; places: string[] } | { named: string[] } | { globs: string[]; exclude: string[] };

export interface IndexPlace {
  /** With its links resolved. */
  root: string;
  stateDir: string;
}

// File times move in ticks, so a file this fresh could change again and keep its stamp.
const SETTLE_MS = 20;
const NEVER_FRESH = -1;

/** Changes whenever the file, or the list of a folder's entries, does. */
export const stamp = (stats: Stats | undefined): number =>
  stats ? stats.ctimeMs + stats.mtimeMs / 4096 + stats.size : 0;

export const watch = (file: string, stats: Stats | undefined): Watch => ({
  file,
  was: stats && Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS ? NEVER_FRESH : stamp(stats),
});

/** The file is the key, which holds the version, and then the index. */
export function readIndex(path: string, key: string): RuleIndex | undefined {
  const text = readChecked(path)?.toString();
  return text?.startsWith(`${key}\n`) ? (JSON.parse(text.slice(key.length)) as RuleIndex) : undefined;
}

export function writeIndex(path: string, key: string, index: RuleIndex): void {
  const rules = index.rules.map((rule) => ({ ...rule, notes: undefined }));
  writeChecked(path, [Buffer.from(`${key}\n${JSON.stringify({ ...index, rules })}\n`)]);
}
