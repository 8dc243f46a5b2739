import { appendFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { digest } from '../../../base/digest.js';
import { baseName, parentFolder, relativeTo, statOf } from '../../../base/paths.js';
import { readBytes } from '../../../base/read-bytes.js';
import { inMainCheckout } from '../../../base/worktree.js';
import { ensureIgnoredFolder } from '../../../state/files.js';
import type { SourceTree } from '../claimed-file.js';
import type { FileRecord } from './file-record.js';
import { SegmentWriter } from './segment-writer.js';
import { Segment } from './segment.js';

/** Raise it with any change to the format, or to the tokens, terms or records that a file gives. */
const INDEX_VERSION = 3;
const SIGNATURE = `preflight search index ${INDEX_VERSION}\n`;
/** A segment is written anew, with others, if it is this small or has lost this share of its files. */
const REWRITE = { underBytes: 256 * 1024, overSegments: 8, lostShare: 0.2 };
const ABANDONED_MS = 60 * 60 * 1000;

export type Folders = Omit<SourceTree, 'timeLeft'>;

/** A state folder outside the project, such as the personal one, may serve many projects. */
const cachePath = ({ root, stateDir }: Folders, name: string): string =>
  `${stateDir}/cache/${name}${relativeTo(root, stateDir) === undefined ? `-${digest(root)}` : ''}.bin`;

export const indexPath = (folders: Folders): string => cachePath(folders, 'search-index');

/** Here a search leaves what it had to parse, so that the next needn't. */
export const recentPath = (folders: Folders): string => cachePath(folders, 'search-recent');

/** Blob ids name content, so a worktree with no index can use the main checkout's. */
export function existingIndex(folders: Folders): string | undefined {
  const own = indexPath(folders);
  const path = statOf(own) ? own : inMainCheckout(own);
  return path !== undefined && statOf(path)?.isFile() ? path : undefined;
}

/** The segments up to the first that is cut off or damaged. Of another version, none. */
export function readSegments(path: string | undefined): Segment[] {
  if (path === undefined || readBytes(path, 0, SIGNATURE.length).toString() !== SIGNATURE) return [];
  const size = statOf(path)?.size ?? 0;
  const segments: Segment[] = [];
  const read = (start: number, end: number): Buffer => readBytes(path, start, end);
  for (let next; (next = Segment.at(read, segments.at(-1)?.end ?? SIGNATURE.length, size));) segments.push(next);
  return segments;
}

function* currentRecords(segment: Segment): Generator<FileRecord> {
  for (const [place, isCurrent] of segment.current.entries()) {
    const record = isCurrent ? segment.readRecord(place) : undefined;
    if (!record) continue;
    const { file, version, names, imports, count } = record;
    yield { file, version, names, imports, functions: Array.from({ length: count }, (_, at) => record.functionAt(at)) };
  }
}

function removeAbandoned(path: string): void {
  for (const name of readdirSync(parentFolder(path))) {
    const other = `${parentFolder(path)}/${name}`;
    const isTemporary = name.startsWith(baseName(path)) && name.endsWith('.tmp');
    if (isTemporary && (statOf(other)?.mtimeMs ?? 0) < Date.now() - ABANDONED_MS) rmSync(other, { force: true });
  }
}

/** Small segments are merged once there are many, so that a search needn't look into hundreds. */
export function wornSegments(segments: Segment[]): Segment[] {
  const small = segments.filter(({ start, end }) => end - start < REWRITE.underBytes);
  const hasLostMuch = ({ current }: Segment): boolean =>
    current.filter((is) => !is).length > REWRITE.lostShare * current.length;
  return segments.filter((each) => hasLostMuch(each) || (small.length > REWRITE.overSegments && small.includes(each)));
}

/** Replaces the file in one step with `kept` as they are, what is current in `worn`, and `records`. It takes no lock: the last writer wins. */
export async function writeIndex(
  path: string,
  kept: Segment[],
  worn: Segment[] = [],
  records: AsyncIterable<FileRecord> | FileRecord[] = [],
): Promise<void> {
  const temporary = `${path}.${process.pid}.tmp`;
  ensureIgnoredFolder(parentFolder(path));
  removeAbandoned(path);
  try {
    writeFileSync(temporary, SIGNATURE);
    for (const segment of kept) appendFileSync(temporary, segment.bytes);
    let writer = new SegmentWriter();
    for (const source of [...worn.map(currentRecords), records]) {
      for await (const record of source) {
        writer.add(record);
        if (!writer.isFull) continue;
        appendFileSync(temporary, writer.finish());
        writer = new SegmentWriter();
      }
    }
    if (!writer.isEmpty) appendFileSync(temporary, writer.finish());
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
