import { workingTree } from '../../../base/changes/git-entries.js';
import type { Repository } from '../../../base/changes/repository.js';
import type { FileChange } from '../../../base/changes/version.js';
import { ancestors, baseName, joinPath, relativeTo, statOf } from '../../../base/paths.js';
import { errorText } from '../../../base/text.js';
import { CONFIG } from '../../../engine/run/own-denials.js';
import { CONFIG_NAME } from '../../../state/locations.js';
import { defineCommand, JSON_FLAG, UsageError } from '../../command.js';
import { listed } from '../../output/format.js';
import { requireSource, workingFolder } from '../../project/project.js';
import { agentWork } from './agent-work.js';
import { BaseFiles } from './base-files.js';
import { readDiff, requireRepository, resolveBase, type Diff } from './comparison.js';
import { FORMATS } from './formats/index.js';
import { verifyHistory } from './history.js';
import { judgeHubs } from './hub-findings.js';
import { judgeByOwner } from './judge-diff.js';
import { joinJudged, shortId, type Outcome, type VerifyFinding } from './outcome.js';
import { Policies, policyOnDisk } from './policies.js';
import { withScratchFolder } from './scratch-checkout.js';

async function judge(
  { changes, notes }: Diff,
  policies: Policies,
  repository: Repository,
  from: string | undefined,
): Promise<Omit<Outcome, 'compared'>> {
  const parts = await judgeByOwner(changes, policies.home, (path) => policies.of(path));
  const judged = joinJudged([...parts, await judgeHubs(policies.home, repository, from)]);
  const agents = agentWork(policies.home, changes, repository, from);
  return { ...judged, notes: [...policies.notes, ...notes, ...judged.notes], project: repository.folder, agents };
}

async function verifyUncommitted(root: string, staged: boolean): Promise<Outcome> {
  const repository = requireRepository(root);
  const head = repository.commit('HEAD');
  const diff = readDiff(repository, head, staged ? 'index' : workingTree(repository));
  const compared = staged ? 'the staged changes' : 'the uncommitted changes';
  return { ...(await judge(diff, await Policies.onDisk(root), repository, head)), compared };
}

/** Once merged, a broken policy would stop every agent's writes. */
async function faultOfNewPolicy(root: string): Promise<VerifyFinding[]> {
  try {
    if (statOf(joinPath(root, CONFIG_NAME))) await policyOnDisk(root);
    return [];
  } catch (error) {
    const message = errorText(error);
    return [
      { gate: CONFIG, level: 'error', file: CONFIG_NAME, line: Number(/line (\d+)/.exec(message)?.[1] ?? 1), message },
    ];
  }
}

const policyFiles = (changes: FileChange[], base: BaseFiles): string[] =>
  changes.map(({ path }) => path).filter((path) => base.copied.has(path) || baseName(path) === CONFIG_NAME);

async function verifyBranch(ref: string, scratch: string): Promise<Outcome> {
  const folder = workingFolder();
  const around: Repository = requireRepository(folder);
  const { tip, mergeBase } = resolveBase(around, ref);
  const base = new BaseFiles(around, tip, scratch);
  // The change may have removed the policy.
  const root = ancestors(folder).find((each) => base.has(joinPath(each, CONFIG_NAME))) ?? requireSource().root;
  const repository = requireRepository(root);
  const diff = readDiff(repository, mergeBase, workingTree(repository));
  const policies = await Policies.atBase(root, base, ref);
  const judged = await judge(diff, policies, repository, mergeBase);
  const compared = `the changes since ${ref} (${shortId(mergeBase)})`;
  const outcome = { ...judged, compared, policyChanged: false };
  const changed = policyFiles(diff.changes, base).map((path) => relativeTo(root, path) ?? path);
  if (changed.length === 0) return outcome;
  const governs = policies.isOfBase
    ? ` It was checked with the policy of ${ref}; the new one applies once it is merged.`
    : '';
  return {
    ...outcome,
    policyChanged: true,
    findings: [...(await faultOfNewPolicy(root)), ...judged.findings],
    notes: [`The policy changed: ${listed(changed)}.${governs}`, ...judged.notes],
  };
}

export default defineCommand({
  summary: 'Check a git diff against the policy. Exit 1 for a finding of a gate in deny mode.',
  flags: {
    base: { value: 'REF', help: "check all changes since the merge base with REF, by REF's policy" },
    staged: { help: 'check only what is staged' },
    history: { value: 'N', help: 'check each of the last N commits, to try a policy' },
    format: { value: 'FORMAT', help: `one of ${Object.keys(FORMATS).join(', ')} (default text)` },
    strict: { help: 'exit 1 for warnings too' },
    json: { ...JSON_FLAG.json, help: 'the same as --format json' },
  },

  async run({ base, staged, history, json, format = json ? 'json' : 'text', strict }) {
    if ([base, staged, history].filter((flag) => flag !== undefined).length > 1)
      throw new UsageError('Give only one of --base, --staged and --history.');
    if (history !== undefined && !/^[1-9]\d{0,5}$/.test(history))
      throw new UsageError(`--history takes a whole number from 1, not "${history}".`);
    const printAs = Object.hasOwn(FORMATS, format) ? FORMATS[format] : undefined;
    if (!printAs) throw new UsageError(`--format takes one of ${Object.keys(FORMATS).join(', ')}, not "${format}".`);

    let outcome: Outcome;
    if (base !== undefined) outcome = await withScratchFolder((scratch) => verifyBranch(base, scratch));
    else if (history === undefined) outcome = await verifyUncommitted(requireSource().root, staged === true);
    else {
      const { root } = requireSource();
      outcome = await verifyHistory(requireRepository(root), await Policies.onDisk(root), Number(history));
    }
    printAs(outcome);
    return outcome.findings.some(({ level }) => strict || level === 'error') ? 1 : 0;
  },
});
