import { rmSync, utimesSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { runGit } from '../../../base/git.lazy.js';
import { parentFolder, statOf } from '../../../base/paths.js';
import { ensureIgnoredFolder } from '../../../state/files.js';
import { readRecord, type FileRecord } from './file-record.js';
import {
  existingIndex,
  indexPath,
  readSegments,
  recentPath,
  wornSegments,
  writeIndex,
  type Folders,
} from './index-file.js';
import { matchSources } from './match-sources.js';
import type { Segment } from './segment.js';
import { listSources, type Sources } from './sources.js';

export interface IndexState {
  /** An index file is there, of whatever version. */
  exists: boolean;
  /** Source files that the index describes as they are now. */
  indexed: number;
  /** Source files that it lacks, has in an older state, or has in a damaged part. A search must read them. */
  changed: number;
}

export interface IndexCounts extends Omit<IndexState, 'exists'> {
  /** The files that this run had to read. */
  read: number;
  bytes: number;
}

const GIT_LIMIT_MS = 120_000;

async function compare(
  folders: Folders,
  paths: (string | undefined)[],
): Promise<{ segments: Segment[]; total: number; missing: Sources }> {
  const missing = await listSources(folders, GIT_LIMIT_MS);
  if (!missing) throw new Error('git took too long to list the files');
  const total = missing.size;
  const segments = paths.flatMap(readSegments).filter((segment) => segment.isWhole());
  matchSources(folders.root, segments, missing);
  return { segments, total, missing };
}

/** It lists the files and reads the whole index, so it is for commands and not for hooks. */
export async function indexState(folders: Folders): Promise<IndexState> {
  const path = existingIndex(folders);
  const { total, missing } = await compare(folders, [path]);
  return { exists: path !== undefined, indexed: total - missing.size, changed: missing.size };
}

/** Parses only the files that the index lacks, and writes nothing if it is up to date. Safe to stop. */
async function refresh(folders: Folders, onProgress?: (share: number) => void): Promise<IndexCounts> {
  const { root } = folders;
  const [path, recent, listedAt] = [indexPath(folders), recentPath(folders), Date.now()];
  const { segments, total, missing } = await compare(folders, [existingIndex(folders), recent]);
  async function* readMissing(): AsyncGenerator<FileRecord> {
    let done = 0;
    for (const [file, blob] of missing) {
      onProgress?.(done++ / missing.size);
      // Lets the lock be renewed, and a signal be heard.
      await setImmediate();
      yield await readRecord(root, file, blob, listedAt);
    }
  }
  const worn = wornSegments(segments);
  const isUpToDate =
    missing.size + worn.length === 0 && !statOf(recent) && segments.at(-1)?.end === (statOf(path)?.size ?? 0);
  if (!isUpToDate)
    await writeIndex(
      path,
      segments.filter((segment) => !worn.includes(segment)),
      worn,
      readMissing(),
    );
  // Its time says when it was last true of every file.
  utimesSync(path, listedAt / 1000, listedAt / 1000);
  rmSync(recent, { force: true });
  return { indexed: total, read: missing.size, changed: 0, bytes: statOf(path)?.size ?? 0 };
}

function lockedPath(folders: Folders): string {
  ensureIgnoredFolder(parentFolder(indexPath(folders)));
  return indexPath(folders);
}

/** Brings the index up to date. One refresh runs at a time, so this first waits for any that is under way. */
export async function refreshIndex(folders: Folders, onProgress?: (share: number) => void): Promise<IndexCounts> {
  const { inTurn } = await import('./index-lock.lazy.js');
  // As `git status` does. Until then, git compares every file of a new or copied checkout by content, in each search.
  runGit(folders.root, ['update-index', '-q', '--unmerged', '--ignore-submodules', '--refresh'], GIT_LIMIT_MS);
  return inTurn(lockedPath(folders), () => refresh(folders, onProgress));
}

/** The same for a run in the background. If a refresh is under way, it gives undefined at once. It takes no lock of git's. */
export async function refreshIndexIfIdle(folders: Folders): Promise<IndexCounts | undefined> {
  const { unlessLocked } = await import('./index-lock.lazy.js');
  return unlessLocked(lockedPath(folders), () => refresh(folders));
}
