// What the agent hears as soon as it has written its sheet. It quotes nothing: writing a name must not be what reads it.
import { advise, type Verdict } from '../../engine/contract/verdict.js';
import { uiFindings } from './check-ui.js';
import { holds } from './check.js';
import { dryCondition, globList, uiCondition } from './forms.js';
import { dependsOnFile, groupsOf, type Target } from './needs.js';
import { isPlaceholder, noneReason, parseSheet, type Sheet } from './parse.js';
import { present } from './passages.js';
import { checkFor, review, type Context, type Review } from './review.js';
import { cardValues, problemList, readSheet } from './verify.js';

/** The files of the write that was denied last, until one of them passes. A journal of 0.1.0 holds one path. */
export const LAST_DENIED = 'last denied';

export function lastDenied({ agent }: Context): Target[] {
  const noted = agent.facts.last<Target[] | string>(LAST_DENIED) ?? [];
  return typeof noted === 'string' ? [{ file: noted }] : noted;
}

/** Which files the sheet doesn't open yet, in sentences. */
function limitsOf({ options }: Context, sheet: Sheet, paths: string[] | undefined): (string | undefined)[] {
  const hasDry = sheet.dry
    .filter((value) => !isPlaceholder(value))
    .some((value) => noneReason(value) === undefined || (options.allowNone && noneReason(value)));
  const hasUi =
    sheet.ui.some((value) => !isPlaceholder(value)) && uiFindings(sheet.ui, '', options).problems.length === 0;
  return [
    paths &&
      `${paths.length > 0 ? `Its cards cover ${globList([...new Set(paths)])}. ` : ''}A file under another card's "Paths:" needs a CARD line for that card.`,
    hasDry ? undefined : dryCondition(options)?.replace('Only a', 'A'),
    hasUi ? undefined : uiCondition(options),
  ];
}

export async function feedback(context: Context): Promise<Verdict> {
  const { agent, project, options } = context;
  const file = readSheet(agent.sheet);
  const general = await review(context, file);
  const denied = lastDenied(context);
  const forDenied: Review[] = [];
  // What was verified just now needn't be looked up again.
  const facts = {
    ...agent.facts,
    last: <Value>(key: string) => (general.verified[key] ?? agent.facts.last(key)) as Value,
  };
  for (const group of groupsOf(context, denied))
    forDenied.push(await review({ ...context, agent: { ...agent, facts } }, file, group));

  const all = [general, ...forDenied];
  const details = {
    facts: Object.assign({}, ...all.map(({ verified }) => verified)),
    claims: all.flatMap(({ claims }) => claims),
    cutShort: all.find(({ cutShort }) => cutShort)?.cutShort,
  };
  const listOf = (reviews: Review[]): string =>
    problemList([
      ...new Set(reviews.flatMap(({ problems }) => problems)),
      ...present(
        context,
        reviews.flatMap(({ unseen }) => unseen),
      ).texts,
    ]);
  if (!holds(general))
    // The denied write's own check names the very card that it needs.
    return advise(
      `Your sheet ${project.show(agent.sheet)} does not verify:\n${listOf(forDenied.every(holds) ? [general] : forDenied)}`,
      details,
    );
  if (!forDenied.every(holds)) {
    const opening = dependsOnFile(options) ? 'The lines of your sheet are true.' : 'Your sheet verifies.';
    const files = `${denied[0]?.file}${denied.length > 1 ? ' and the other files of that call' : ''}`;
    return advise(`${opening} An edit of ${files} needs more:\n${listOf(forDenied)}`, details);
  }
  const sheet = parseSheet(file.text ?? '');
  const reach = options.cardPaths
    ? (await import('./sheet-cards.lazy.js')).reachOf(cardValues(sheet), checkFor(context))
    : undefined;
  if (reach && !holds(reach))
    return advise(`Not every CARD line of your sheet counts yet:\n${listOf([reach])}`, details);
  const limits = limitsOf(context, sheet, reach?.paths);
  return advise(['Your sheet verifies.', ...limits].filter(Boolean).join('\n'), { ...details, saysOpen: true });
}
