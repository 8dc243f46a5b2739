// What an agent with no sheet is told.
import { resolvePath } from '../../base/paths.js';
import { deny, type Verdict, type VerdictDetails } from '../../engine/contract/verdict.js';
import { cardForm, dryCondition, dryForm, uiCondition, uiForm, uiQuestions } from './forms.js';
import { needsOf, type TargetGroup } from './needs.js';
import { offersFor, offerText } from './offers.js';
import type { SheetOptions } from './options.js';
import { present, type Passage } from './passages.js';
import { checkFor, type Context } from './review.js';
import { ownCommand } from '../../state/own-command.js';

const anyCard = ({ project }: Context, { hub }: SheetOptions): string =>
  cardForm(project.show(resolvePath(project.root, hub)));

function closing({ project }: Context, { allowNone, requireRead }: SheetOptions, withDry: boolean): string {
  return [
    `The lines are checked against the repository${requireRead ? ', and you must have read what they name' : ''}.`,
    withDry && `To look up a function: ${ownCommand(project)} find NAME.`,
    allowNone && `If nothing fits, ${withDry ? 'DRY or ' : ''}CARD may be "none - <reason>".`,
  ]
    .filter(Boolean)
    .join(' ');
}

const opening = ({ project, agent }: Context, when: string): string =>
  `${when}, write your preflight sheet to ${project.show(agent.sheet)}:`;

/** At the start no target is known, so a line that only some files need comes with its condition. */
export function briefing(context: Context): string {
  const { options } = context;
  const withDry = options.dry.paths?.include.length !== 0;
  return [
    opening(context, 'Before your first code edit'),
    withDry && dryForm(options),
    anyCard(context, options),
    options.ui.always && uiForm(options, false),
    options.cardPaths &&
      'Name the card whose "Paths:" line covers the files that you change, and add a CARD line for each further one.',
    withDry && dryCondition(options),
    uiCondition(options),
    closing(context, options, withDry),
  ]
    .filter(Boolean)
    .join('\n');
}

/** The gate is asked once for each group of a call's files. Speaking of them all each time makes that one message. */
export async function askForSheet(context: Context, groups: TargetGroup[], details: VerdictDetails): Promise<Verdict> {
  const asked = { dry: [] as string[], card: [] as string[], ui: [] as string[] };
  const unseen: Passage[] = [];
  const dryFiles: string[] = [];
  for (const group of groups) {
    const { options, targets } = group;
    const needs = needsOf(options, targets);
    const namesCards = options.cardPaths || options.requireRead;
    const cover = namesCards ? (await import('./sheet-cards.lazy.js')).coverFor(checkFor(context, group)) : undefined;
    if (needs.dry) asked.dry.push(dryForm(options));
    asked.card.push(...(cover?.lines[0] ? cover.lines : [anyCard(context, options)]));
    if (needs.ui) asked.ui.push(uiForm(options, needs.uiFile !== undefined));
    if (needs.uiFile) asked.ui.push(...uiQuestions(options));
    unseen.push(...(cover?.unseen ?? []));
    dryFiles.push(...needs.dryFiles);
  }
  const offers = await offersFor(context, dryFiles);
  const text = [
    opening(context, 'Before this edit'),
    ...new Set(Object.values(asked).flat()),
    closing(context, groups[0]?.options ?? context.options, asked.dry.length > 0),
    ...offerText(offers),
  ].join('\n');
  const { texts, steps, quotes } = present(context, unseen, text);
  return deny([text, ...texts].join('\n'), {
    ...details,
    reason: 'deny-no-sheet',
    facts: { ...details.facts, ...offers.facts },
    cutShort: offers.cutShort,
    steps: [...steps, { kind: 'write', path: context.agent.sheet }],
    quotes,
  });
}
