// How each line is asked for.
import type { GlobSet } from '../../base/globs.js';
import { clip } from '../../base/text.js';
import type { SheetOptions } from './options.js';

export const dryForm = ({ dry }: SheetOptions): string =>
  `DRY: <file> :: <existing function${dry.symbols ? ', class, type or constant' : ''} that you reuse, or the closest one>`;

export const cardForm = (hub: string): string => `CARD: <id or title of the heading in ${hub} that covers this work>`;

export const uiQuestion = ({ ui }: SheetOptions): string =>
  ui.ask ?? 'where the interface keeps its state and what stops clicks falling through';

/** Whether an interface file may do with `UI: none - <reason>`. */
export const takesNoneWithReason = ({ ui }: SheetOptions): boolean => !ui.always && ui.mentions.length === 0;

export function uiForm(options: SheetOptions, isInterface: boolean): string {
  const none = !isInterface ? 'none' : takesNoneWithReason(options) ? '"none - " and the reason' : '';
  const question = uiQuestion(options).replace(/\s+/g, ' ').trim();
  return `UI: <${question}${none && (/[.?!]$/.test(question) ? ` Or ${none}` : `, or ${none}`)}>`;
}

export const mentionQuestion = ({ any, ask }: SheetOptions['ui']['mentions'][number]): string =>
  `${ask} (mention ${any.join(' or ')})`;

export const globList = (patterns: GlobSet['patterns']): string => clip(patterns.join(', '), 160);

/** The lines that only some files need, each as a sentence. */
export const dryCondition = ({ dry }: SheetOptions): string | undefined =>
  dry.paths && `Only a change to ${globList(dry.paths.patterns)} needs a DRY line.`;

export const uiQuestions = ({ ui }: SheetOptions): string[] =>
  ui.mentions.map((mention) => `The UI line must answer: ${mentionQuestion(mention)}`);

export function uiCondition(options: SheetOptions): string | undefined {
  const { always, paths } = options.ui;
  if (always || paths.include.length === 0) return undefined;
  const form = uiForm(options, true).slice('UI: '.length);
  return [`A change to ${globList(paths.patterns)} also needs a UI line: ${form}`, ...uiQuestions(options)].join('\n');
}
