import { matchesGlobs } from '../../base/globs.js';
import { resolvePath } from '../../base/paths.js';
import { clip, KIB, readText, type TextFile } from '../../base/text.js';
import type { Project } from '../../engine/contract/gate.js';
import type { NewFacts } from '../../engine/contract/verdict.js';
import type { SheetOptions } from './options.js';
import { isPlaceholder, noneReason, parseDryTarget, type Sheet } from './parse.js';

const MAX_SHEET_BYTES = 64 * KIB;
const MAX_DRY_PROBLEMS = 2;
// Enough for one more source file of the largest size.
const TIME_FOR_ONE_CLAIM_MS = 700;

export const readSheet = (path: string): TextFile => readText(path, MAX_SHEET_BYTES);

export interface Check {
  project: Pick<Project, 'root' | 'stateDir' | 'show'>;
  options: SheetOptions;
  /** The sheet needs a card from one of these. */
  hubs: string[];
  /** The files about to be written, relative to the root. */
  targets: string[];
  /** Whether a claim was verified earlier. It then stays so, since renaming the function may be the very task. */
  wasVerified(key: string): boolean;
  timeLeft(): number;
}

export interface Findings {
  problems: string[];
  /** The claims that were verified just now, as facts. */
  verified: NewFacts;
  /** The `none - <reason>` lines that were accepted. */
  waivers: string[];
}

export const claimForms = (hub: string): Record<keyof Sheet, string> => ({
  dry: 'DRY: <file> :: <existing function that you reuse, or the closest one>',
  card: `CARD: <id or title of the heading in ${hub} that covers this work>`,
  ui: 'UI: <where the interface keeps its state and what stops clicks falling through, or none>',
});

/** The same for two spellings of one claim. */
export function dryKey(value: string): string {
  const target = parseDryTarget(value);
  return `DRY ${target ? `${target.file.replaceAll('\\', '/').replace(/^\.\//, '')} :: ${target.name}` : value}`;
}

function noneProblem(label: string, reason: string, form: string, { options }: Check): string | undefined {
  if (!options.allowNone) return `${label} can't be "none" here. Write ${form}`;
  return reason ? undefined : `"${label}: none" needs its reason. Write ${label}: none - <reason>`;
}

async function dryProblem(value: string, form: string, check: Check, findings: Findings): Promise<string | undefined> {
  const reason = noneReason(value);
  if (reason !== undefined) {
    const problem = noneProblem('DRY', reason, form, check);
    if (!problem) findings.waivers.push(`DRY: none - ${reason}`);
    return problem;
  }
  const target = parseDryTarget(value);
  if (!target) return `"DRY: ${clip(value)}" needs a file and a function with :: between them. Write ${form}`;
  if (check.wasVerified(dryKey(value))) return undefined;
  if (Object.keys(findings.verified).length > 0 && check.timeLeft() < TIME_FOR_ONE_CLAIM_MS) {
    return 'There was no time to check every DRY line. Try again, and the check goes on where it stopped.';
  }
  const { checkDryClaim } = await import('../../catalog/functions/dry-claim.lazy.js');
  const result = await checkDryClaim({
    root: check.project.root,
    stateDir: check.project.stateDir,
    ...target,
    timeLeft: check.timeLeft,
  });
  if (!result.holds) return `DRY: ${result.problem}`;
  findings.verified[dryKey(value)] = true;
  return undefined;
}

async function cardProblem(
  cards: string[],
  form: string,
  check: Check,
  findings: Findings,
): Promise<string | undefined> {
  const key = (hub: string, card: string): string => `CARD ${hub} :: ${card}`;
  if (check.hubs.some((hub) => cards.some((card) => check.wasVerified(key(hub, card))))) return undefined;
  const reasons = cards.map(noneReason);
  const waiver = check.options.allowNone && reasons.find(Boolean);
  if (waiver) return void findings.waivers.push(`CARD: none - ${waiver}`);
  const named = cards.filter((_, index) => reasons[index] === undefined);
  if (named.length === 0) return noneProblem('CARD', '', form, check);

  const { checkCardClaim } = await import('../../catalog/cards/card-claim.lazy.js');
  let problem: string | undefined;
  for (const hub of check.hubs) {
    const path = resolvePath(check.project.root, hub);
    // The newest line is the likeliest to be meant for this write.
    for (const card of named.toReversed()) {
      if (problem && check.timeLeft() < TIME_FOR_ONE_CLAIM_MS) return problem;
      const result = checkCardClaim({ hub: path, shownAs: check.project.show(path), card });
      if (result.holds) return void (findings.verified[key(hub, card)] = true);
      problem ??= `CARD: ${result.problem}`;
    }
  }
  return problem;
}

function uiProblems(lines: string[], { options, targets }: Check): string[] {
  const file = targets.find((target) => matchesGlobs(options.ui.paths, target));
  if (!file) return [];
  const said = lines
    .filter((line) => noneReason(line) === undefined)
    .join('\n')
    .toLowerCase();
  const unanswered = options.ui.mentions.filter(({ any }) => !any.some((word) => said.includes(word.toLowerCase())));
  const questions = unanswered.map(({ any, ask }) => `UI: ${ask} (mention ${any.join(' or ')})`);
  const refusal = `UI can't be "none": ${file} is interface code. Say where its state lives and what stops clicks falling through.`;
  return said ? questions : [refusal, ...questions];
}

/** Checks every claim of a sheet against the repository. */
export async function verifySheet(sheet: Sheet, check: Check): Promise<Findings> {
  const findings: Findings = { problems: [], verified: {}, waivers: [] };
  const { problems } = findings;
  const forms = claimForms(check.project.show(resolvePath(check.project.root, check.hubs[0] ?? '')));
  const filled = (label: keyof Sheet): string[] => {
    const values = [...new Set(sheet[label])];
    const real = values.filter((value) => !isPlaceholder(value));
    const fault =
      values.length === 0
        ? 'is missing'
        : values.every((value) => value === '')
          ? 'is empty'
          : "still holds the template's placeholder";
    if (real.length === 0 || (label === 'dry' && real.length < values.length))
      problems.push(`The ${label.toUpperCase()} line ${fault}. Write ${forms[label]}`);
    return real;
  };

  for (const value of filled('dry')) {
    const problem =
      problems.length < MAX_DRY_PROBLEMS ? await dryProblem(value, forms.dry, check, findings) : undefined;
    if (problem && !problems.includes(problem)) problems.push(problem);
  }
  const cards = filled('card');
  const problem = cards.length > 0 ? await cardProblem(cards, forms.card, check, findings) : undefined;
  if (problem) problems.push(problem);
  const uiLines = filled('ui');
  if (uiLines.length > 0) problems.push(...uiProblems(uiLines, check));
  return findings;
}

export const problemList = (problems: string[]): string =>
  problems.map((problem) => `- ${problem.replaceAll('\n', '\n  ')}`).join('\n');
