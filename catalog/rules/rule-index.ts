import type { Stats } from 'node:fs';
import { PathTable } from '../../base/path-table.js';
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

/** A rule is found by the files that it is about, and by its own name. */
export const ruleTable = (rules: Rule[]): PathTable<Rule> =>
  PathTable.of(rules, ({ file, scope, include = [] }) =>
    scope === 'globs' ? [file.split('/'), ...include.map(({ names }) => names)] : [[]],
  );

export interface StoredIndex extends Omit<RuleIndex, 'rules'> {
  count: number;
  /** One for each rule. */
  stamps(): Watch[];
  rules: PathTable<Rule>;
}

/** The file has a line each for the key, which holds the version, the head and the rules' stamps. Then comes the table. */
export function readIndex(path: string, key: string): StoredIndex | undefined {
  const bytes = readChecked(path);
  const headStart = (bytes?.indexOf(10) ?? 0) + 1;
  if (bytes?.toString('utf8', 0, headStart) !== `${key}\n`) return undefined;
  const stampsStart = bytes.indexOf(10, headStart) + 1;
  const tableStart = bytes.indexOf(10, stampsStart) + 1;
  return {
    ...(JSON.parse(bytes.toString('utf8', headStart, stampsStart)) as Omit<StoredIndex, 'stamps' | 'rules'>),
    stamps: () => JSON.parse(bytes.toString('utf8', stampsStart, tableStart)) as Watch[],
    rules: new PathTable(bytes.subarray(tableStart)),
  };
}

export function writeIndex(path: string, key: string, { rules, ...head }: RuleIndex): void {
  const stamps = rules.map(({ file, was }) => ({ file, was }));
  const lines = `${key}\n${JSON.stringify({ ...head, count: rules.length })}\n${JSON.stringify(stamps)}\n`;
  writeChecked(path, [Buffer.from(lines), ruleTable(rules.map((rule) => ({ ...rule, notes: undefined }))).bytes]);
}
