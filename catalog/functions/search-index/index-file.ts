import { crc32 } from 'node:zlib';
import { readBytes } from '../../../base/read-bytes.js';
import { statOf } from '../../../base/paths.js';
import { inMainCheckout } from '../../../base/worktree.js';
import { columnOf } from './cells.js';

/** Raise it with any change to what `summarize` makes of a file, `lineNames` included. */
const INDEX_VERSION = 1;
const SIGNATURE = `preflight search index ${INDEX_VERSION}`;
const MAX_HEADER_BYTES = 200;
const COLUMNS = ['entries', 'names', 'words'] as const;

/** Each column has a cell for each file: its entry in git's listing, and the two parts of its summary. */
export type ColumnName = (typeof COLUMNS)[number];

export const indexPath = (stateDir: string): string => `${stateDir}/cache/search-index.bin`;

/** Entries name content, so a worktree with no index can use the main checkout's. */
export function existingIndex(stateDir: string): string | undefined {
  const folder = statOf(indexPath(stateDir)) ? stateDir : inMainCheckout(stateDir);
  return folder !== undefined && statOf(indexPath(folder))?.isFile() ? indexPath(folder) : undefined;
}

/** A line with the signature and each column's length and checksum, then the columns. */
export function encodeIndex(table: Record<ColumnName, string[]>): Buffer {
  const columns = COLUMNS.map((name) => columnOf(table[name]));
  const header = [SIGNATURE, ...columns.map((bytes) => `${bytes.length} ${crc32(bytes)}`)].join('\t');
  return Buffer.concat([Buffer.from(`${header}\n`), ...columns]);
}

/** Undefined for another version, or if a wanted column is damaged or was replaced while it was read. */
export function readColumns<Name extends ColumnName>(path: string, wanted: Name[]): Record<Name, Buffer> | undefined {
  const [header = ''] = readBytes(path, 0, MAX_HEADER_BYTES).toString('latin1').split('\n');
  const [signature, ...fields] = header.split('\t');
  if (signature !== SIGNATURE) return undefined;
  const columns: Partial<Record<ColumnName, Buffer>> = {};
  let end = header.length + 1;
  for (const [place, name] of COLUMNS.entries()) {
    const [length = NaN, sum] = fields[place]?.split(' ').map(Number) ?? [];
    const start = end;
    end += length;
    if (!wanted.some((each) => each === name)) continue;
    const bytes = readBytes(path, start, end);
    if (bytes.length !== length || crc32(bytes) !== sum) return undefined;
    columns[name] = bytes;
  }
  return columns as Record<Name, Buffer>;
}
