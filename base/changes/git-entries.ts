import { joinPath } from '../paths.js';
import type { Repository } from './repository.js';

const SUBMODULE = '160000';
const LINK = '120000';
const ABSENT = '000000';

export interface Blob {
  repository: Repository;
  id: string;
  isLink: boolean;
}

/** A file that may differ, and where its two sides can be read. A side is missing where the file is. */
export interface Entry {
  path: string;
  before?: Blob;
  after?: Blob | 'disk';
}

/** What git knows of one path. A submodule's id is a commit. */
interface Side {
  mode: string;
  id: string;
}

interface Row {
  file: string;
  before: Side;
  after: Side | 'disk';
}

/** What differs from a commit: the working tree with its untracked files, the index, or another commit. */
export type Target = WorkingTree | 'index' | { commit: string };

export interface WorkingTree {
  /** Missing before the first commit. */
  head?: string;
  /** A merge, rebase or the like has stopped at a conflict. */
  hasConflicts: boolean;
  rows: Row[];
}

const NOTHING: Side = { mode: ABSENT, id: '' };

/** For each kind of line of `git status --porcelain=v2`, where HEAD's mode and id stand, and where the name starts. */
const STATUS_FIELDS: Record<string, { mode: number; id: number; name: number }> = {
  '1': { mode: 3, id: 6, name: 8 },
  u: { mode: 4, id: 8, name: 10 },
};

/** One process tells the head and all that differs from it. Unlike `git diff`, it never writes the index. */
export function workingTree(repository: Repository): WorkingTree {
  const flags = ['--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all', '--ignore-submodules=none'];
  const lines = repository.cells(['status', '--porcelain=v2', '-z', ...flags]);
  const rows = lines.flatMap((line): Row[] => {
    // A name that ends in a slash is another repository, such as a worktree kept inside this one.
    if (line[0] === '?') return line.endsWith('/') ? [] : [{ file: line.slice(2), before: NOTHING, after: 'disk' }];
    const [fields, at] = [line.split(' '), STATUS_FIELDS[line[0] ?? '']];
    if (!at) return [];
    const before = { mode: fields[at.mode] ?? ABSENT, id: fields[at.id] ?? '' };
    return [{ file: fields.slice(at.name).join(' '), before, after: 'disk' }];
  });
  const head = /^# branch\.oid (\w+)$/.exec(lines[0] ?? '')?.[1];
  return { head, hasConflicts: lines.some((line) => line[0] === 'u'), rows };
}

function diffRows(repository: Repository, command: string[], ...trees: string[]): Row[] {
  const cells = repository.cells([...command, '--raw', '-z', '--no-renames', '--ignore-submodules=none', ...trees]);
  return cells.flatMap((cell, index): Row[] => {
    if (index % 2) return [];
    const [oldMode = '', mode = '', oldId = '', id = ''] = cell.slice(1).split(' ');
    return [{ file: cells[index + 1] ?? '', before: { mode: oldMode, id: oldId }, after: { mode, id } }];
  });
}

function rowsBetween(repository: Repository, from: string | undefined, to: Target): Row[] {
  const start = (): string => from ?? repository.emptyTree();
  if (to === 'index') return diffRows(repository, ['diff-index', '--cached'], start());
  if ('commit' in to) return diffRows(repository, ['diff-tree', '-r'], start(), to.commit);
  const committed = to.head && to.head !== from ? rowsBetween(repository, from, { commit: to.head }) : [];
  // The first row of a file has its oldest side.
  const rows = new Map<string, Row>();
  for (const row of [...committed, ...to.rows]) if (!rows.has(row.file)) rows.set(row.file, { ...row, after: 'disk' });
  return [...rows.values()];
}

export interface Entries {
  entries: Entry[];
  /** The submodules that changed but can't be looked into, because they or their commits are missing here. */
  closed: string[];
}

/** The files that differ between the commit `from` and `to`, those inside submodules included. */
export function entriesBetween(repository: Repository, from: string | undefined, to: Target): Entries {
  const found: Entries = { entries: [], closed: [] };
  const blobOf = ({ mode, id }: Side): Blob | undefined =>
    mode === ABSENT || mode === SUBMODULE ? undefined : { repository, id, isLink: mode === LINK };
  for (const { file, before, after } of rowsBetween(repository, from, to)) {
    const path = joinPath(repository.top, file);
    const isSubmodule = before.mode === SUBMODULE && (after === 'disk' || after.mode === SUBMODULE);
    // A submodule that is added or removed whole has no side here: its files are another project's work.
    if (!isSubmodule)
      found.entries.push({ path, before: blobOf(before), after: after === 'disk' ? after : blobOf(after) });
    else {
      const inner = repository.submodule(path);
      if (!inner?.commit(before.id) || (after !== 'disk' && !inner.commit(after.id))) found.closed.push(path);
      else {
        const within = entriesBetween(inner, before.id, after === 'disk' ? workingTree(inner) : { commit: after.id });
        found.entries = found.entries.concat(within.entries);
        found.closed.push(...within.closed);
      }
    }
  }
  return found;
}
