import { escapePattern } from '../../base/text.js';
import type { FileChange } from '../../catalog/functions/catalog.lazy.js';
import { languageOf } from '../../catalog/functions/languages.js';
import { lineNames } from '../../catalog/functions/line-names.js';
import { nameParts } from '../../catalog/functions/outline.js';
import type { Hint } from '../../engine/contract/verdict.js';

const lastPart = (name: string): string => nameParts(name).at(-1) ?? '';

const linesNaming = (text: string, name: string): string[] => {
  const word = new RegExp(`(?<![\\w$])${escapePattern(name)}(?![\\w$])`);
  return text.split('\n').filter((line) => word.test(line) && !/^\s*(?:\/\/|\/?\*|#)/.test(line));
};

/** A candidate is in use where a new line names it. One with the added function's own name also needs that function to be gone. */
function usesCandidate({ name, candidates }: Hint, { file, before, after }: FileChange): boolean {
  const own = lastPart(name);
  const declares = (line: string): boolean =>
    lineNames(line, languageOf(file)).some((each) => each.likely && each.name === own);
  return candidates.some((candidate) => {
    const used = lastPart(candidate.slice(candidate.lastIndexOf(' :: ') + ' :: '.length));
    const [old, now] = [linesNaming(before, used), linesNaming(after, used)];
    return now.some((line) => !old.includes(line)) && !(used === own && now.some(declares));
  });
}

/** The open hints that these changes follow, judged from the text alone. */
export const takenHints = (shown: Hint[], changes: FileChange[]): Hint[] =>
  shown
    .filter(
      (hint) => !hint.answer && changes.some((change) => change.file === hint.file && usesCandidate(hint, change)),
    )
    .map(({ file, name, candidates }) => ({ file, name, candidates, answer: 'reused' }));
