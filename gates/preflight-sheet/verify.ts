import { resolvePath } from '../../base/paths.js';
import { KIB, readText, type TextFile } from '../../base/text.js';
import { checkDryLines } from './check-dry.js';
import { uiFindings } from './check-ui.js';
import { cardKey, noFindings, noneProblem, wasRead, type Check, type Findings } from './check.js';
import { cardForm, dryForm, uiForm } from './forms.js';
import { needsOf } from './needs.js';
import { isPlaceholder, noneReason, type Sheet } from './parse.js';

const MAX_SHEET_BYTES = 64 * KIB;

export const readSheet = (path: string): TextFile => readText(path, MAX_SHEET_BYTES);

function unfilled(label: string, values: string[], form: string): string {
  const fault =
    values.length === 0
      ? 'is missing'
      : values.every((value) => value === '')
        ? 'is empty'
        : "still holds the template's placeholder";
  return `The ${label} line ${fault}. Write ${form}`;
}

const filledIn = (values: string[]): string[] => [...new Set(values)].filter((value) => !isPlaceholder(value));

/** The CARD lines that may name a card. */
export const cardValues = ({ card }: Sheet): string[] =>
  filledIn(card).filter((value) => noneReason(value) === undefined);

async function checkCardLines(sheet: Sheet, check: Check, findings: Findings): Promise<void> {
  const { project, options, hubs, targets } = check;
  const form = cardForm(project.show(resolvePath(project.root, hubs[0] ?? '')));
  const [values, named] = [filledIn(sheet.card), cardValues(sheet)];
  const keys = hubs.flatMap((hub) => named.map((value) => cardKey(hub, value)));
  const isVerified = keys.some((key) => check.wasVerified(key) && wasRead(check, key));
  const reason = !isVerified && options.allowNone ? values.map(noneReason).find(Boolean) : undefined;
  const hasAny = isVerified || reason !== undefined;
  const otherwise =
    values.length === 0 ? unfilled('CARD', sheet.card, form) : (noneProblem('CARD', '', form, check) ?? '');
  const before = findings.problems.length;
  if ((options.cardPaths && targets.length > 0) || (!hasAny && named.length > 0))
    (await import('./sheet-cards.lazy.js')).checkCards(named, hasAny, otherwise, check, findings);
  else if (!hasAny) findings.problems.push(otherwise);
  if (reason && findings.problems.length === before) findings.claims.push({ label: 'CARD', reason });
}

/** Checks the lines of a sheet against the repository, and against what the agent has read. */
export async function verifySheet(sheet: Sheet, check: Check): Promise<Findings> {
  const findings = noFindings();
  const { problems } = findings;
  const { options } = check;
  const needs = needsOf(options, check.targets);

  const dry = filledIn(sheet.dry);
  if (needs.dry && (dry.length === 0 || sheet.dry.some(isPlaceholder)))
    problems.push(unfilled('DRY', sheet.dry, dryForm(options)));
  await checkDryLines(dry, needs.dry, check, findings);
  findings.lacksDry = needs.dry && problems.length > 0;

  await checkCardLines(sheet, check, findings);

  const form = uiForm(options, needs.uiFile !== undefined);
  const ui = filledIn(sheet.ui).filter((value) => `UI: ${value}` !== form);
  if (needs.ui && ui.length === 0) problems.push(unfilled('UI', sheet.ui, form));
  else if (needs.uiFile) {
    const found = uiFindings(ui, needs.uiFile, options);
    problems.push(...found.problems);
    findings.claims.push(...found.claims);
  }
  return findings;
}

export const problemList = (problems: string[]): string =>
  problems.map((problem) => `- ${problem.replaceAll('\n', '\n  ')}`).join('\n');
