import type { Findings } from './check.js';
import { mentionQuestion, takesNoneWithReason, uiForm } from './forms.js';
import type { SheetOptions } from './options.js';
import { noneReason } from './parse.js';

function refusalOfNone(options: SheetOptions, file: string): string {
  if (takesNoneWithReason(options))
    return `"UI: none" needs its reason, since ${file} is interface code. Write ${uiForm(options, true)}`;
  const question = options.ui.ask ?? 'Say where its state lives and what stops clicks falling through.';
  return `UI can't be "none": ${file} is interface code. ${question}`;
}

/** The UI lines for a write to the interface file `file`. */
export function uiFindings(
  lines: string[],
  file: string,
  options: SheetOptions,
): Pick<Findings, 'problems' | 'claims'> {
  const said = lines
    .filter((line) => noneReason(line) === undefined)
    .join('\n')
    .toLowerCase();
  const reason = takesNoneWithReason(options) ? lines.map(noneReason).findLast(Boolean) : undefined;
  const unanswered = options.ui.mentions.filter(({ any }) => !any.some((word) => said.includes(word.toLowerCase())));
  const questions = unanswered.map((mention) => `UI: ${mentionQuestion(mention)}`);
  return {
    problems: said || reason ? questions : [refusalOfNone(options, file), ...questions],
    claims: reason ? [{ label: 'UI', reason }] : [],
  };
}
