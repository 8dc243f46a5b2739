import type { Check, Findings } from './check.js';
import { mentionQuestion, takesNoneWithReason, uiForm } from './forms.js';
import { noneReason } from './parse.js';

function refusalOfNone({ options }: Check, file: string): string {
  if (takesNoneWithReason(options))
    return `"UI: none" needs its reason, since ${file} is interface code. Write ${uiForm(options, true)}`;
  const question = options.ui.ask ?? 'Say where its state lives and what stops clicks falling through.';
  return `UI can't be "none": ${file} is interface code. ${question}`;
}

/** The UI lines for a write to the interface file `file`. */
export function checkUiLines(lines: string[], file: string, check: Check, { problems, claims }: Findings): void {
  const said = lines
    .filter((line) => noneReason(line) === undefined)
    .join('\n')
    .toLowerCase();
  const reason = takesNoneWithReason(check.options) ? lines.map(noneReason).findLast(Boolean) : undefined;
  if (reason) claims.push({ label: 'UI', reason });
  else if (!said) problems.push(refusalOfNone(check, file));
  const unanswered = check.options.ui.mentions.filter(
    ({ any }) => !any.some((word) => said.includes(word.toLowerCase())),
  );
  problems.push(...unanswered.map((mention) => `UI: ${mentionQuestion(mention)}`));
}
