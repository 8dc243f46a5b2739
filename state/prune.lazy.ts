import { existsSync, lstatSync, readdirSync, rmSync } from 'node:fs';
import { DAY_MS, dayFilesIn } from './audit-reader/day-files.js';
import { linesOf } from './audit-reader/lines.js';
import { auditFolder } from './audit-record.js';
import { textsFolder } from './kept-texts.js';
import { withLock } from './lock.lazy.js';
import { sharedLog } from './shared-log.js';

const IDLE_MS = 30 * DAY_MS;
const TEXT_IDLE_MS = 7 * DAY_MS;
const LOCK_WAIT_MS = 100;
// A session is waiting to start. What is left goes the next day.
const BUDGET_MS = 1000;
const SNIFF_BYTES = 4096;

// `stateDir` may be a folder that holds other things, so a file goes only if it has our name and, where we wrote it, our content.
const JOURNAL = /^([\w-]+)(?:\.\d+)?\.jsonl$/;
const SHEET = /^preflight_([\w-]+)\.md$/;
const JOURNAL_START = /^\{"v":\d+,"key":/;
const AUDIT_START = /^\{"v":\d+,.*"(phase|outcome)":/;
const PROJECT_INDEX = /^search-(?:index|recent)-\w+\.bin$/;
const INDEX_START = /^preflight search index /;
const KEPT_TEXT = /^[0-9a-z]{2,14}\.v1(\.\d+\.tmp)?$/;
const LEFTOVERS: Record<string, RegExp> = {
  '.': /^(HOOKS_OFF|policy\.snapshot|preflight_[\w-]+\.md)\.\d+\.tmp$/,
  audit: /^export-\w+\.json\.\d+\.tmp$/,
  cache: /^(pruned|[a-z-]+-\w+\.\w+)\.\d+\.tmp$/,
};

const namesIn = (folder: string): string[] =>
  lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];

/** False for a link or folder, whatever its age. */
function isOlder(path: string, time: number): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats !== undefined && stats.isFile() && stats.mtimeMs < time;
}

function startsLike(path: string, start: RegExp): boolean {
  try {
    return [...linesOf(path, 0, SNIFF_BYTES)].some(({ text }) => start.test(text));
  } catch {
    return false;
  }
}

/** A sheet and all parts of its journal go together, once none has changed for 30 days. */
function* idleSessions(stateDir: string, now: number): Generator<string> {
  const sessions = new Map<string, string[]>();
  const collect = (folder: string, pattern: RegExp): void => {
    for (const name of namesIn(folder)) {
      const id = pattern.exec(name)?.[1];
      if (id) sessions.set(id, [...(sessions.get(id) ?? []), `${folder}/${name}`]);
    }
  };
  collect(`${stateDir}/.`, SHEET);
  collect(`${stateDir}/sessions`, JOURNAL);
  for (const files of sessions.values()) {
    if (!files.every((path) => isOlder(path, now - IDLE_MS))) continue;
    if (files.every((path) => path.endsWith('.md') || startsLike(path, JOURNAL_START))) yield* files;
  }
}

/** What a process left that was killed between a write and its rename. */
function* leftovers(stateDir: string, now: number): Generator<string> {
  for (const [folder, pattern] of Object.entries(LEFTOVERS)) {
    const paths = namesIn(`${stateDir}/${folder}`)
      .filter((name) => pattern.test(name))
      .map((name) => `${stateDir}/${folder}/${name}`);
    yield* paths.filter((path) => isOlder(path, now - DAY_MS));
  }
}

/** A personal state folder has an index for each project that was opened, and each session's start renews its time. */
function idleIndexes(stateDir: string, now: number): string[] {
  return namesIn(`${stateDir}/cache`)
    .filter((name) => PROJECT_INDEX.test(name))
    .map((name) => `${stateDir}/cache/${name}`)
    .filter((path) => isOlder(path, now - IDLE_MS) && startsLike(path, INDEX_START));
}

/** Each use of a text renews its time. */
const idleTexts = (stateDir: string, now: number): string[] =>
  namesIn(textsFolder(stateDir))
    .filter((name) => KEPT_TEXT.test(name))
    .map((name) => `${textsFolder(stateDir)}/${name}`)
    .filter((path) => isOlder(path, now - TEXT_IDLE_MS));

/** A day goes once all of it is older than `retainDays`. */
function* expiredDays(stateDir: string, now: number, retainDays: number): Generator<string> {
  const folders = [...new Set([stateDir, sharedLog(stateDir).stateDir])];
  for (const { path, endsAt } of folders.flatMap((folder) => dayFilesIn(auditFolder(folder)))) {
    if (endsAt <= now - retainDays * DAY_MS && isOlder(path, Infinity) && startsLike(path, AUDIT_START)) yield path;
  }
}

function* expired(stateDir: string, retainDays?: number, launcherFolder?: string): Generator<string> {
  const now = Date.now();
  if (retainDays !== undefined) {
    yield* expiredDays(stateDir, now, retainDays);
    if (launcherFolder !== undefined) yield* expiredDays(`${launcherFolder}/state`, now, retainDays);
  }
  yield* idleSessions(stateDir, now);
  yield* idleIndexes(stateDir, now);
  yield* idleTexts(stateDir, now);
  yield* leftovers(stateDir, now);
}

function removeInTime(paths: Iterable<string>): void {
  const deadline = Date.now() + BUDGET_MS;
  for (const path of paths) {
    try {
      rmSync(path);
    } catch {
      // One file that is in use or not ours to remove must not keep the others.
    }
    if (Date.now() > deadline) return;
  }
}

/**
 * Removes state that has been idle for 30 days, and audit logs older than `retainDays` if that is set. With
 * `launcherFolder`, that covers what the launcher logged outside a moved `stateDir`. Rejects if another process is pruning.
 */
export async function pruneState(stateDir: string, retainDays?: number, launcherFolder?: string): Promise<void> {
  if (!existsSync(stateDir)) return;
  const paths = expired(stateDir, retainDays, launcherFolder);
  await withLock(`${stateDir}/preflight-prune`, () => removeInTime(paths), LOCK_WAIT_MS);
}
