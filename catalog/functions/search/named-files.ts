import { packageOf } from '../../../state/project-root.js';
import { guessNames, scannedText } from '../index/file-record.js';
import { isSideFile } from '../languages.js';
import type { Catalog } from './catalog.js';
import { ownPackageFirst } from './likely-files.js';
import { namePatterns, nameRanker, RANK } from './name-rank.js';

export interface NameQuery {
  /** `name` or `Class.name`. */
  name: string;
  limit: number;
  exactOnly?: boolean;
  /** A file whose package is looked at first. */
  near?: string;
}

export interface NamedFile {
  file: string;
  rank: number;
}

const RESERVED_FOR_PARSING_MS = 150;
/** Slips all over a name escape the patterns, but among so few files every name can be compared. */
const SMALL_TREE_FILES = 500;

/** The files that seem to declare a name like `wanted`, most promising first. */
export function namedFiles(
  catalog: Catalog,
  wanted: string,
  query: NameQuery,
): { files: NamedFile[]; isLate: boolean } {
  const { root, timeLeft } = catalog.tree;
  const rankName = nameRanker(wanted, query.exactOnly);
  const [likely, possible] = [new Map<string, number>(), new Map<string, number>()];
  let isLate = false;
  const hasTime = (): boolean => !(isLate ||= timeLeft() < RESERVED_FOR_PARSING_MS);

  function note(file: string, names: string[]): void {
    for (const name of names) {
      const [rank, ranks] = [rankName(name.slice(1)), name[0] === '+' ? likely : possible];
      if (rank < (ranks.get(file) ?? Infinity)) ranks.set(file, rank);
    }
  }

  const linesWith = (pattern: RegExp, text: string): string[] =>
    pattern.test(text) ? text.split('\n').filter((line) => pattern.test(line)) : [];

  function searchIndex(pattern: RegExp): void {
    for (const segment of catalog.segments) {
      if (!hasTime()) return;
      let entries: string[] | undefined;
      for (const [place, cell] of segment.cells('names').entries()) {
        const names = segment.current[place] ? linesWith(pattern, cell) : [];
        const entry = names.length > 0 ? (entries ??= segment.cells('entries'))[place] : undefined;
        if (entry) note(entry.slice(entry.indexOf('\t') + 1), names);
      }
    }
  }

  function searchUnread(pattern: RegExp): void {
    for (const file of ownPackageFirst(root, [...catalog.unread.keys()], query.near)) {
      if (!hasTime()) return;
      note(file, guessNames(file, linesWith(pattern, scannedText(`${root}/${file}`))));
    }
  }

  const patterns = namePatterns(wanted);
  const [holding = /./, loose = holding, any = /./] = [patterns[0], patterns.at(-2), patterns.at(-1)];
  const isSmall =
    catalog.segments.reduce((sum, { current }) => sum + current.length, catalog.unread.size) < SMALL_TREE_FILES;
  searchIndex(holding);
  // With enough names that hold the wanted one, no slip of it would be listed.
  const wantsSlips = !query.exactOnly && likely.size < query.limit * 2;
  if (wantsSlips) searchIndex(isSmall ? any : loose);
  searchUnread(wantsSlips ? (isSmall ? any : loose) : holding);

  const home = `${query.near && packageOf(root, query.near)}/`;
  const inOrder = (ranks: Map<string, number>): NamedFile[] =>
    [...ranks]
      .map(([file, rank]) => ({ file, rank: rank + (isSideFile(file) ? RANK.sideFile : 0) }))
      .sort(
        (a, b) =>
          a.rank - b.rank ||
          Number(b.file.startsWith(home)) - Number(a.file.startsWith(home)) ||
          (a.file < b.file ? -1 : 1),
      );
  return { files: [...inOrder(likely), ...inOrder(possible)], isLate };
}
