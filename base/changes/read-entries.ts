import { spawnSync } from 'node:child_process';
import { GIT_FLAGS } from '../git.lazy.js';
import { MIB } from '../text.js';
import type { Blob, Entry } from './git-entries.js';
import type { Repository } from './repository.js';
import {
  linkVersion,
  MAX_TEXT_BYTES,
  unreadVersion,
  versionOf,
  versionOnDisk,
  type FileChange,
  type Version,
} from './version.js';

/** For each side of a change. Past it, files are compared but not read. */
const MAX_TOTAL_BYTES = 48 * MIB;
const HEADER_BYTES = 128;

/** The size of each of `ids` that the repository has. */
export function blobSizes(repository: Repository, ids: string[]): Map<string, number> {
  const sizes = repository.ask(['cat-file', '--batch-check=%(objectname) %(objectsize)'], ids.join('\n')) ?? '';
  return new Map([...sizes.matchAll(/^(\w+) (\d+)$/gm)].map(([, id = '', size]) => [id, Number(size)]));
}

/** The content of those of `ids` that are there and small enough. */
function readBlobs(repository: Repository, ids: string[]): Map<string, Buffer> {
  let total = 0;
  const wanted = [...blobSizes(repository, ids)]
    .map(([id, size]) => ({ id, size }))
    .filter(({ size }) => size <= MAX_TEXT_BYTES && (total += size) <= 2 * MAX_TOTAL_BYTES);
  const { stdout, status } = spawnSync('git', [...GIT_FLAGS, 'cat-file', '--batch'], {
    cwd: repository.top,
    input: wanted.map(({ id }) => id).join('\n'),
    timeout: Math.max(1, Math.floor(repository.timeLeft())),
    maxBuffer: 2 * MAX_TOTAL_BYTES + wanted.length * HEADER_BYTES,
    windowsHide: true,
  });
  if (status !== 0) throw new Error(`git cat-file failed or took too long in ${repository.top}`);
  // Each comes as a header line, its bytes and a newline.
  let end = -1;
  return new Map(
    wanted.map(({ id, size }) => {
      const start = stdout.indexOf('\n', end + 1) + 1;
      return [id, stdout.subarray(start, (end = start + size))];
    }),
  );
}

/** Reads both sides of each entry, with two git processes for each repository. The sides may turn out equal. */
export function readEntries(entries: Entry[]): FileChange[] {
  const blobs = entries.flatMap(({ before, after }) => [before, after]).filter((side) => typeof side === 'object');
  const contents = new Map<Repository, Map<string, Buffer>>();
  for (const repository of new Set(blobs.map((blob) => blob.repository))) {
    const ids = blobs.filter((blob) => blob.repository === repository).map(({ id }) => id);
    contents.set(repository, readBlobs(repository, [...new Set(ids)]));
  }
  const fromGit = ({ repository, id, isLink }: Blob): Version => {
    const bytes = contents.get(repository)?.get(id);
    return !bytes ? unreadVersion(id) : isLink ? linkVersion(bytes.toString()) : versionOf(bytes);
  };
  let room = MAX_TOTAL_BYTES;
  const fromDisk = (path: string): Version | undefined => {
    const version = versionOnDisk(path, Math.min(room, MAX_TEXT_BYTES));
    room -= version?.text?.length ?? 0;
    return version;
  };
  return entries.map(({ path, before, after }) => ({
    path,
    before: before && fromGit(before),
    after: after === 'disk' ? fromDisk(path) : after && fromGit(after),
  }));
}
