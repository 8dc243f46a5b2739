import type { Repository } from '../../../base/changes/repository.js';
import type { FileChange } from '../../../base/changes/version.js';
import { distinct } from '../../../base/distinct.js';
import { isAbsolutePath } from '../../../base/paths.js';
import { parseDryTarget } from '../../../catalog/cards/dry-target.js';
import { languageOf } from '../../../catalog/functions/languages.js';
import { nameParts } from '../../../catalog/functions/outline.js';
import { changeWrites } from '../../../engine/changes/change-writes.js';
import { addedLines } from '../../../engine/contract/added-lines.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { DAY_MS } from '../../../state/audit-reader/day-files.js';
import type { AuditRecord, LoggedClaim } from '../../../state/audit-record.js';
import { gatesOf, pathsOf } from '../log/hook-runs.js';
import { checkoutRecords } from '../status/activity.js';

/** What this checkout's log says of the agents that wrote the changed files. */
export interface AgentWork {
  sessions: { session: string; host: string }[];
  reads: string[];
  /** `used` is set for a DRY line: whether a line that the diff adds uses its function. */
  claims: (Omit<LoggedClaim, 'gate'> & { used?: boolean })[];
  /** The gates that MAX_DENY opened. */
  released: string[];
  /** How many of their calls went unjudged under HOOKS_OFF. */
  unjudgedCalls: number;
}

const COMMENT_OR_IMPORT = /^\s*(?:\/\/|\/?\*|#|import\b|from \S+ import\b|use\b|export\b.*\bfrom\b)/;
const DECLARING = /\b(?:function|class|interface|type|const|let|def|func|fn)\s+[\w$]+/g;

/** Work on a branch starts after its base, unless a rebase has since put it on a newer one. */
function startOfWork(repository: Repository, from: string | undefined): number {
  if (!from) return 0;
  const times = (...args: string[]): number[] =>
    (repository.ask(['log', '--no-show-signature', ...args, '--'])?.match(/\d+/g) ?? []).map(
      (seconds) => +seconds * 1000,
    );
  const [base = 0] = times('-1', '--format=%ct', from);
  return times('--format=%at', `${from}..HEAD`).reduce(
    (start, time) => (time < base ? Math.min(start, time - DAY_MS) : start),
    base,
  );
}

const wordsUsedIn = (lines: string[]): Set<string> =>
  new Set(
    lines.flatMap((line) =>
      COMMENT_OR_IMPORT.test(line) ? [] : (line.replace(DECLARING, '').match(/[\p{L}\p{N}_$]+/gu) ?? []),
    ),
  );

/** Undefined if the log has no agent that wrote any of the files. */
export function agentWork(
  policy: Policy,
  changes: FileChange[],
  repository: Repository,
  from: string | undefined,
): AgentWork | undefined {
  const writes = changeWrites(policy, changes);
  const files = new Set(writes.map(({ file }) => file));
  const since = startOfWork(repository, from);
  const wrote = (record: AuditRecord): boolean =>
    [...(record.outcome === 'allow' ? pathsOf(record, 'write') : []), ...(record.changed ?? [])].some((file) =>
      files.has(file),
    );
  // A subagent may rely on its parent's sheet.
  const ids = new Set<string | undefined>();
  for (const record of checkoutRecords(policy, since)) if (wrote(record)) ids.add(record.session).add(record.parent);
  if (ids.size === 0) return undefined;

  const records: AuditRecord[] = [];
  for (const record of checkoutRecords(policy, since - DAY_MS)) if (ids.has(record.session)) records.push(record);
  const used = wordsUsedIn(addedLines(writes).flatMap(({ path, text }) => (languageOf(path) ? text : [])));
  const claims = distinct(records.flatMap(({ claims = [] }) => claims)).map(({ label, target, reason }) => {
    const name = label === 'DRY' ? parseDryTarget(target ?? '')?.name : undefined;
    return { label, target, reason, used: name === undefined ? undefined : used.has(nameParts(name).at(-1) ?? '') };
  });
  const withOutcome = (wanted: string): AuditRecord[] => records.filter(({ outcome }) => outcome === wanted);
  // A path outside the project is nobody's business on a pull request.
  const reads = withOutcome('allow').flatMap((record) =>
    pathsOf(record, 'read').filter((path) => !isAbsolutePath(path)),
  );
  return {
    sessions: distinct(records.map(({ session, host }) => ({ session, host }))),
    reads: distinct(reads),
    claims,
    released: distinct(withOutcome('unlock').flatMap(gatesOf)),
    unjudgedCalls: withOutcome('off').length,
  };
}
