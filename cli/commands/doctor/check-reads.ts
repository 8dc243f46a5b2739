import { ignoredFiles } from '../../../base/git.lazy.js';
import { splitEntries, type RuleOptions } from '../../../catalog/rules/candidates.js';
import { MAX_REQUIRED_READS } from '../../../catalog/rules/pick-rules.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { count, listed } from '../../output/format.js';
import { settingsOf } from '../../project/gate-settings.js';
import { GIT_LIMIT_MS, type ProjectFiles } from '../../project/project-files.js';
import { projectRules, READS_GATE, type ProjectRules, type ReadingList } from '../../project/project-rules.js';
import { ruleReach, type RuleReach } from '../../project/rule-reach.js';
import { didYouMean } from './check-coverage.js';
import { finding, type Finding } from './finding.js';

const BYTES_PER_TOKEN = 4;
const MANY_TOKENS = 15_000;
// Policies list several of these, meaning whichever exist. One alone is meant to be there.
const CUSTOMARY = /^(\.\/)?(\.cursorrules|(AGENTS|CLAUDE|GEMINI)\.md|\.cursor\/rules\/[*/]+\.mdc)$/;

async function* missingEntries({ policy, loader }: ProjectRules, files: ProjectFiles): AsyncGenerator<Finding> {
  const patterns = settingsOf<RuleOptions>(policy, READS_GATE).flatMap(({ options }) => options.files.patterns);
  const entries = [...new Set(patterns.map((pattern) => pattern.trim()).filter((pattern) => !pattern.startsWith('!')))];
  const alternatives = entries.filter((entry) => CUSTOMARY.test(entry));
  for (const entry of entries) {
    const { named, globs } = splitEntries(loader.place.root, [entry]);
    if (named.length > 0 || (globs.length > 0 && (await loader.load({ globs, exclude: [] })).length > 0)) continue;
    const isGlob = /[*?[{]/.test(entry);
    const message = `The required read ${entry} ${isGlob ? 'matches no file' : 'does not exist'}, so it is skipped.`;
    const mayBeAbsent =
      (alternatives.length > 1 && alternatives.includes(entry)) ||
      ignoredFiles(policy.root, [entry], GIT_LIMIT_MS).length > 0;
    if (mayBeAbsent) yield finding('note', 'read-missing', message, 'Write it, and it is required from then on.');
    else
      yield finding(
        isGlob ? 'warn' : 'fail',
        'read-missing',
        message,
        `${didYouMean(entry, files)}Create it, or correct "files".`,
      );
  }
}

const LIMITS = {
  count: {
    code: 'reads-dropped',
    limit: `Only ${MAX_REQUIRED_READS} files are ever required at once`,
    fix: 'Name the files that matter most first in "files", merge some, or give rules narrower scopes.',
  },
  size: {
    code: 'reads-over-budget',
    limit: 'The files that the gate picks must fit in "maxBytes"',
    fix: 'Shorten them, raise "maxBytes", name one in "files" to exempt it, or leave it out there with "!".',
  },
};

function* droppedReads(lists: ReadingList[], over: keyof typeof LIMITS): Generator<Finding> {
  const { code, limit, fix } = LIMITS[over];
  const dropped = ({ leftOut }: ReadingList): string[] =>
    leftOut.filter((pick) => pick.over === over).map(({ found }) => found.file);
  const atStart = new Set(lists.filter(({ target }) => !target).flatMap(dropped));
  if (atStart.size > 0)
    yield finding('warn', code, `${limit}, so a session starts without: ${[...atStart].join(', ')}.`, fix);
  const beyond = (list: ReadingList): string[] => dropped(list).filter((file) => !atStart.has(file));
  const examples = lists.filter((list) => beyond(list).length > 0);
  if (examples.length === 0) return;
  const targets = listed(examples.map(({ target = '' }) => target));
  yield finding(
    'warn',
    code,
    `${limit}, so edits of ${targets} drop: ${[...new Set(examples.flatMap(beyond))].join(', ')}.`,
    fix,
  );
}

function* unreachedRules({ unreached }: RuleReach): Generator<Finding> {
  const byReason = new Map<string, string[]>();
  for (const [{ file }, { why, matchesNothing }] of unreached) {
    const fix = 'Correct the scope, or remove the rule if its files are gone.';
    if (matchesNothing)
      yield finding('note', 'rule-matches-nothing', `The rule ${file} is never asked for: ${why}.`, fix);
    else byReason.set(why, [...(byReason.get(why) ?? []), file]);
  }
  for (const [why, files] of byReason) {
    const subject = files.length > 1 ? `Each of ${files.join(', ')}` : `The rule ${files[0]}`;
    const fix = 'If agents must read it, change that or name it in "files". `preflight rules` lists every rule.';
    yield finding('note', 'rule-never-asked', `${subject} is never asked for: ${why}.`, fix);
  }
}

const tokensOf = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);
const tokensIn = ({ asked }: ReadingList): number => asked.reduce((sum, { found }) => sum + tokensOf(found.bytes), 0);

function sizeFinding(list: ReadingList): Finding {
  const tokens = tokensIn(list);
  const sizes = list.asked.map(({ found }) => `${found.file} ${count(tokensOf(found.bytes))}`).join(', ');
  const when = list.target ? `before an edit of ${list.target}` : 'in each session';
  const message = `An agent reads about ${count(tokens)} tokens ${when} (an estimate, at ${BYTES_PER_TOKEN} bytes a token): ${sizes}.`;
  return tokens > MANY_TOKENS
    ? finding('warn', 'reads-large', message, 'Shorten them, and move the detail to files that they point to.')
    : finding('note', 'reads-size', message, 'Keep them short: they are read again after each compaction.');
}

export async function* checkReads(policy: Policy, files: ProjectFiles): AsyncGenerator<Finding> {
  if (settingsOf(policy, READS_GATE).length === 0) return;
  const project = await projectRules(policy, files);
  yield* missingEntries(project, files);
  for (const { file, notes } of project.rules) {
    for (const fault of notes?.faults ?? []) {
      const message = `The rule file ${file} ${fault.replace(/\.$/, '')}.`;
      yield finding('warn', 'rule-broken', message, 'Repair it, so that it is asked for where it applies.');
    }
  }
  const reach = await ruleReach(project, files);
  yield* droppedReads(reach.lists, 'count');
  yield* droppedReads(reach.lists, 'size');
  yield* unreachedRules(reach);
  const largest = reach.lists.reduce((most, list) => (tokensIn(list) > tokensIn(most) ? list : most));
  for (const list of new Set([reach.lists[0], largest])) if (list?.asked.length) yield sizeFinding(list);
}
