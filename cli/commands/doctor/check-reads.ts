import { compileGlobs } from '../../../base/compile-globs.js';
import { ignoredFiles } from '../../../base/git.lazy.js';
import { joinPath, statOf } from '../../../base/paths.js';
import { brokenRuleFiles } from '../../../catalog/rules/broken-rules.js';
import { rankRuleFiles } from '../../../catalog/rules/rule-files.js';
import { overridesFor, settingUnder, type Policy } from '../../../engine/policy/policy.js';
import { MAX_REQUIRED_READS, type RequiredReadsOptions } from '../../../gates/required-reads.js';
import { settingsOf } from '../../project/gate-settings.js';
import { count, listed } from '../../output/format.js';
import { didYouMean } from './check-coverage.js';
import { finding, type Finding } from './finding.js';
import { GIT_LIMIT_MS, sampleOf, type ProjectFiles } from '../../project/project-files.js';

const GATE = 'required-reads';
const BYTES_PER_TOKEN = 4;
const MANY_TOKENS = 15_000;
const FILES_SAMPLED = 200;
// Policies list several of these, meaning whichever exist. One alone is meant to be there.
const CUSTOMARY = /^(\.\/)?(\.cursorrules|(AGENTS|CLAUDE|GEMINI)\.md|\.cursor\/rules\/[*/]+\.mdc)$/;

/** What is asked for before an edit of `target`, or without one at the start of a session. */
interface ReadingList {
  target?: string;
  kept: string[];
  dropped: string[];
  tokens: number;
}

const tokensOf = ({ root }: Policy, file: string): number =>
  Math.ceil((statOf(joinPath(root, file))?.size ?? 0) / BYTES_PER_TOKEN);

const rank = ({ root, stateDir }: Policy, options: RequiredReadsOptions, targets: string[]): Promise<string[]> =>
  rankRuleFiles({ root, stateDir, ...options, targets, refresh: targets.length === 0 });

async function readingList(policy: Policy, target?: string): Promise<ReadingList> {
  const options = settingUnder(policy, GATE, overridesFor(policy, target))?.options as RequiredReadsOptions | undefined;
  const ranked = options ? await rank(policy, options, target ? [target] : []) : [];
  const kept = ranked.slice(0, MAX_REQUIRED_READS);
  return {
    target,
    kept,
    dropped: ranked.slice(MAX_REQUIRED_READS),
    tokens: kept.reduce((sum, file) => sum + tokensOf(policy, file), 0),
  };
}

async function* missingEntries(policy: Policy, patterns: string[], files: ProjectFiles): AsyncGenerator<Finding> {
  const entries = [...new Set(patterns.map((pattern) => pattern.trim()).filter((pattern) => !pattern.startsWith('!')))];
  const alternatives = entries.filter((entry) => CUSTOMARY.test(entry));
  for (const entry of entries) {
    const query = { files: compileGlobs([entry]), scoped: false, keepBlank: true };
    if ((await rank(policy, query, [])).length > 0) continue;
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

function* droppedReads(atStart: ReadingList, forEdits: ReadingList[]): Generator<Finding> {
  const fix = 'Name the files that matter most first in "files", merge some, or give rules narrower "globs".';
  const cap = `Only ${MAX_REQUIRED_READS} files are ever required at once`;
  if (atStart.dropped.length > 0)
    yield finding('warn', 'reads-dropped', `${cap}, so a session starts without: ${atStart.dropped.join(', ')}.`, fix);
  const beyond = ({ dropped }: ReadingList): string[] => dropped.filter((file) => !atStart.dropped.includes(file));
  const examples = forEdits.filter((list) => beyond(list).length > 0);
  if (examples.length === 0) return;
  const message = `${cap}, so edits of ${listed(examples.map(({ target = '' }) => target))} drop: ${[...new Set(examples.flatMap(beyond))].join(', ')}.`;
  yield finding('warn', 'reads-dropped', message, fix);
}

function sizeFinding(policy: Policy, { target, kept, tokens }: ReadingList): Finding {
  const sizes = kept.map((file) => `${file} ${count(tokensOf(policy, file))}`).join(', ');
  const when = target ? `before an edit of ${target}` : 'in each session';
  const message = `An agent reads about ${count(tokens)} tokens ${when} (an estimate, at ${BYTES_PER_TOKEN} bytes a token): ${sizes}.`;
  return tokens > MANY_TOKENS
    ? finding('warn', 'reads-large', message, 'Shorten them, and move the detail to files that they point to.')
    : finding('note', 'reads-size', message, 'Keep them short: they are read again after each compaction.');
}

export async function* checkReads(policy: Policy, files: ProjectFiles): AsyncGenerator<Finding> {
  const settings = settingsOf<RequiredReadsOptions>(policy, GATE);
  if (settings.length === 0) return;
  yield* missingEntries(
    policy,
    settings.flatMap(({ options }) => options.files.patterns),
    files,
  );
  for (const { options } of new Map(
    settings.map((setting) => [setting.options.files.patterns.join(), setting]),
  ).values()) {
    for (const { file, cause } of await brokenRuleFiles(policy.root, options.files)) {
      yield finding(
        'warn',
        'rule-broken',
        `The rule file ${file} ${cause.replace(/\.$/, '')}.`,
        'Repair it, so that it is asked for where it applies.',
      );
    }
  }

  const atStart = await readingList(policy);
  const forEdits: ReadingList[] = [];
  for (const target of sampleOf(files.guarded, FILES_SAMPLED)) forEdits.push(await readingList(policy, target));
  yield* droppedReads(atStart, forEdits);
  const largest = forEdits.reduce((most, list) => (list.tokens > most.tokens ? list : most), atStart);
  for (const list of new Set([atStart, largest])) if (list.kept.length > 0) yield sizeFinding(policy, list);
}
