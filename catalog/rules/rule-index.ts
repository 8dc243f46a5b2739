import type { Stats } from 'node:fs';
import { readChecked, writeChecked } from '../../state/checked-file.js';
import { realPath } from '../../base/paths.js';

export interface RuleGlob {
  /** Text that every matching path holds. Looking for it first spares most globs their regular expression. */
  pieces: string[];
  source: string;
  /** Higher is more specific. */
  weight: number;
}

export interface Rule {
  /** Relative to the project root. */
  file: string;
  /** The absolute path behind `file`, if that runs through a link. */
  real?: string;
  include?: RuleGlob[];
  exclude?: string[];
  /** Its frontmatter can't be read, so it may be about any file. */
  scopeUnknown?: boolean;
}

/** A file or folder, relative to the root, with the `stamp` that it had. */
export interface Watch {
  path: string;
  was: number;
}

export interface RuleIndex {
  /** A change to any of these makes the index stale. */
  watched: Watch[];
  /** There is too much to watch, so a new match may go unseen until the next session starts. */
  wide: boolean;
  rules: Rule[];
}

/** What to index: the rules in the `.cursor/rules` of one folder (`''` or `packages/a/`), or the matches of some globs. */
export type IndexSource = { owner: string } | { globs: string[]; exclude: string[] };

export interface IndexPlace {
  root: string;
  stateDir: string;
  refresh?: boolean;
}

/** `root` has its links resolved. */
export function ruleAt(root: string, file: string): Rule {
  const real = realPath(`${root}/${file}`);
  return real === `${root}/${file}` ? { file } : { file, real };
}

/** Changes whenever the file, or the list of a folder's entries, does. */
export const stamp = (stats: Stats | undefined): number =>
  stats ? stats.ctimeMs + stats.mtimeMs / 4096 + stats.size : 0;

/** The file is the key, which holds the version, and then the index. */
export function readIndex(path: string, key: string): RuleIndex | undefined {
  const text = readChecked(path)?.toString();
  return text?.startsWith(`${key}\n`) ? (JSON.parse(text.slice(key.length)) as RuleIndex) : undefined;
}

export const writeIndex = (path: string, key: string, index: RuleIndex): void =>
  writeChecked(path, [Buffer.from(`${key}\n${JSON.stringify(index)}\n`)]);
