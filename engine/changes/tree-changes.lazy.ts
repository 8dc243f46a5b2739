import { lstatSync } from 'node:fs';
import { entriesBetween, workingTree, type Entry } from '../../base/changes/git-entries.js';
import { beforeOwnCommits } from '../../base/changes/own-commits.js';
import { readEntries } from '../../base/changes/read-entries.js';
import { GitRefused, Repository } from '../../base/changes/repository.js';
import { differs, MAX_TEXT_BYTES, versionOnDisk, type FileChange } from '../../base/changes/version.js';
import { listFiles } from '../../base/list-files.lazy.js';
import { ancestors, joinPath, parentFolder, statOf } from '../../base/paths.js';
import { MIB } from '../../base/text.js';
import { projectRootOf } from '../../state/project-root.js';
import type { PolicyRun } from '../run/policy-run.js';
import { keep, lastSnapshot, recall, saveSnapshot, stepsSince, type Snapshot, type VersionIds } from './ledger.js';
import { callsSince, LONGEST_CALL_MS, otherJournals } from './other-agents.js';
import { CLOCK_SLACK_MS, isProjectFile, isWatching, noteUnwatched } from './watch-scope.js';

const LIMIT_MS = 1500;
/** Of one snapshot or one call. Further files are not read. */
const MOST = { files: 500, bytes: 16 * MIB };

interface Survey {
  time: number;
  head?: string;
  uncommitted: Entry[];
  /** The same, and what was committed here since the call began. */
  candidates: Entry[];
  /** Files that were committed between the last snapshot and the call, so that the snapshot is out of date on them. */
  outdated: string[];
  /** Version control has brought in other people's work. */
  brought: boolean;
}

function surveyByGit(repository: Repository, since: number | undefined, last: Snapshot | undefined): Survey {
  const time = Date.now();
  const tree = workingTree(repository);
  const { head } = tree;
  const { commit, moved } =
    since === undefined || !head || head === last?.head
      ? { commit: head, moved: false }
      : beforeOwnCommits(repository, head, since, last?.head);
  const uncommitted = entriesBetween(repository, head, tree).entries;
  const candidates = commit === head ? uncommitted : entriesBetween(repository, commit, tree).entries;
  const between =
    last && commit && commit !== last.head ? entriesBetween(repository, last.head, { commit }).entries : [];
  const outdated = between.map(({ path }) => path);
  return { time, head, uncommitted, candidates, outdated, brought: moved || tree.hasConflicts };
}

/** Without git, every guarded file counts as uncommitted. It throws if time runs out. */
async function survey(run: PolicyRun, since?: number, last?: Snapshot): Promise<Survey> {
  const { root, paths } = run.policy;
  const deadline = performance.now() + Math.min(LIMIT_MS, run.timeLeft());
  const timeLeft = (): number => deadline - performance.now();
  const repository = Repository.around(root, timeLeft);
  try {
    if (repository) return surveyByGit(repository, since, last);
  } catch (error) {
    if (!(error instanceof GitRefused)) throw error;
  }
  const time = Date.now();
  const files = await listFiles(root, { within: paths, timeoutMs: timeLeft(), followLinks: false });
  if (timeLeft() <= 1) throw new Error('listing the files took too long');
  const uncommitted = files.map((file): Entry => ({ path: joinPath(root, file), after: 'disk' }));
  return { time, uncommitted, candidates: uncommitted, outdated: [], brought: false };
}

/** A deleted file goes by the time of the folder that held it. */
function changeTime(path: string): number {
  for (const place of ancestors(path)) {
    const stats = statOf(place, lstatSync);
    if (stats) return stats.ctimeMs;
  }
  return 0;
}

function store(run: PolicyRun, { time, head, uncommitted }: Survey, last: Snapshot | undefined): void {
  const files: VersionIds = {};
  const room = { ...MOST };
  for (const { path } of uncommitted.filter((entry) => isProjectFile(run, entry.path))) {
    const known = last?.files?.[path];
    if (known && changeTime(path) < last.time - CLOCK_SLACK_MS) files[path] = known;
    else {
      const version = versionOnDisk(path, room.files-- > 0 ? Math.min(room.bytes, MAX_TEXT_BYTES) : -1);
      room.bytes -= version?.text?.length ?? 0;
      files[path] = keep(run, path, version);
    }
  }
  saveSnapshot(run, { time, head, files });
}

/** If that fails, it is logged, and not tried again in this turn. */
async function surveyOrGiveUp(run: PolicyRun, since?: number, last?: Snapshot): Promise<Survey | undefined> {
  try {
    const found = await survey(run, since, last);
    if (isWatching(run)) store(run, found, last);
    return found;
  } catch (error) {
    if (isWatching(run)) saveSnapshot(run, { time: Date.now() });
    noteUnwatched(run, error);
    return undefined;
  }
}

/** Notes what is uncommitted now, which is not the work of the call to come. */
export const takeSnapshot = async (run: PolicyRun): Promise<void> =>
  void (await surveyOrGiveUp(run, undefined, lastSnapshot(run)));

export interface TreeChanges {
  changes: FileChange[];
  brought: boolean;
}

/** The files that changed since `since`, but for those that another agent may have changed. */
export async function changesSince(run: PolicyRun, since: number): Promise<TreeChanges> {
  const { policy, agent } = run;
  const last = lastSnapshot(run);
  const found = await surveyOrGiveUp(run, since, last);
  if (!found) return { changes: [], brought: false };

  // What each file held before the call, where that isn't what git has.
  const known = new Map(Object.entries(last?.files ?? {}));
  for (const path of found.outdated) known.delete(path);
  const others = otherJournals(run, Math.min(last?.time ?? since, since - LONGEST_CALL_MS));
  const recent = [agent.journal, ...others].flatMap((journal) => stepsSince(journal, last?.time ?? since));
  for (const { steps } of recent.sort((a, b) => a.time - b.time))
    for (const { path, after } of steps) known.set(path, after);

  const listed = new Set(found.candidates.map(({ path }) => path));
  const unlisted = [...known.keys()].filter((path) => !listed.has(path));
  const touched = [...found.candidates, ...unlisted.map((path): Entry => ({ path, after: 'disk' }))]
    .filter(({ path }) => changeTime(path) >= since && isProjectFile(run, path))
    .filter(
      ({ path }) => policy.scope === 'user' || (projectRootOf(parentFolder(path)) ?? policy.root) === policy.root,
    );

  const calls = others.flatMap((journal) => callsSince(journal, since));
  const unnamed = touched.filter(({ path }) => !calls.some(({ files }) => path in files));
  const own = unnamed.filter(({ path }) => {
    const time = Math.floor(changeTime(path));
    return !calls.some(({ anyFile, from, to }) => anyFile && from <= time && time <= to);
  });
  if (own.length < unnamed.length) noteUnwatched(run, "another agent's command ran at the same time");
  if (own.length > MOST.files) noteUnwatched(run, `more than ${MOST.files} files changed`);

  const changes = readEntries(own.slice(0, MOST.files)).map((change) => {
    const id = known.get(change.path);
    return id === undefined ? change : { ...change, before: recall(run, id) };
  });
  return { changes: changes.filter(differs), brought: found.brought };
}
