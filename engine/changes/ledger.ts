import type { FileChange, Version } from '../../base/changes/version.js';
import { digest } from '../../base/digest.js';
import { matchesGlobs, type GlobSet } from '../../base/globs.js';
import { relativeTo } from '../../base/paths.js';
import type { Journal } from '../../state/journal.js';
import { keepText, keptVersion } from '../../state/kept-texts.js';
import { overridesFor } from '../policy/policy.js';
import type { PolicyRun } from '../run/policy-run.js';

// What an agent's journal says of its changes to files. Paths are absolute, and an id of `null` means no file.

export type VersionIds = Record<string, string | null>;

/** A call that may change files. Other agents read these too, to leave its changes alone. */
export interface Watch {
  call: string;
  from: number;
  /** Missing while the call runs. */
  to?: number;
  /** The files that the call names, as they were before it. */
  files: VersionIds;
  /** It may change others too. */
  anyFile?: boolean;
}

/** What one call did to one file. */
export interface Step {
  path: string;
  before: string | null;
  after: string | null;
}

export interface CallSteps {
  call: string;
  time: number;
  steps: Step[];
  /** Version control brought these changes in, so they are not the agent's own. */
  brought?: boolean;
}

/** The uncommitted files at some time. Any other file was as in `head`. */
export interface Snapshot {
  time: number;
  head?: string;
  /** Missing if the files could not be listed. */
  files?: VersionIds;
}

export const WATCH = 'watch';
export const STEPS = 'steps';
export const TURN_END = 'turn ended';
const SNAPSHOT = 'snapshot';

const globSetsIn = (value: unknown): GlobSet[] =>
  typeof value !== 'object' || value === null
    ? []
    : 'patterns' in value && 'include' in value
      ? [value as GlobSet]
      : Object.values(value).flatMap(globSetsIn);

/** Text is kept only where a gate may want it: for guarded files, and for those that such a gate's own globs name. */
function needsText({ policy }: PolicyRun, path: string): boolean {
  const file = relativeTo(policy.root, path);
  if (matchesGlobs(policy.paths, file)) return true;
  const readers = policy.ledgerReaders.filter((id) => policy.traits[id]?.judges !== 'paths');
  const settings = [policy, ...overridesFor(policy, file)].flatMap(({ gates }) => readers.map((id) => gates[id]));
  return globSetsIn(settings).some((globs) => matchesGlobs(globs, file));
}

/** Stores the text if a gate may want it, and returns the id that stands for it in the journal. */
export function keep(run: PolicyRun, path: string, version: Version | undefined): string | null {
  if (version && needsText(run, path)) keepText(run.policy.stateDir, version);
  return version?.id ?? null;
}

export const recall = ({ policy }: PolicyRun, id: string | null): Version | undefined =>
  id === null ? undefined : keptVersion(policy.stateDir, id);

export function recordSteps(run: PolicyRun, changes: FileChange[], brought: boolean): void {
  const steps = changes.map(({ path, before, after }) => ({
    path,
    before: keep(run, path, before),
    after: keep(run, path, after),
  }));
  const fact: CallSteps = { call: run.callId, time: Date.now(), steps, ...(brought && { brought }) };
  if (steps.length > 0) run.agent.journal.add(STEPS, fact);
}

/** Newest first. */
export function stepsSince(journal: Journal, time: number): CallSteps[] {
  const recent: CallSteps[] = [];
  for (const fact of journal.newestFirst<CallSteps>(STEPS)) {
    if (fact.time < time) break;
    recent.push(fact);
  }
  return recent;
}

/** The list may be long and seldom changes, so the journal holds only its id. */
export function saveSnapshot({ policy, agent }: PolicyRun, { files, ...rest }: Snapshot): void {
  const text = files && JSON.stringify(files);
  if (text) keepText(policy.stateDir, { id: digest(text), text });
  agent.journal.add(SNAPSHOT, { ...rest, list: text && digest(text) });
}

export function lastSnapshot(run: PolicyRun): Snapshot | undefined {
  const fact = run.agent.journal.last<Snapshot & { list?: string }>(SNAPSHOT);
  if (!fact?.list) return fact;
  const text = recall(run, fact.list)?.text;
  return text === undefined ? undefined : { time: fact.time, head: fact.head, files: JSON.parse(text) as VersionIds };
}
