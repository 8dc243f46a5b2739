import { isSideFile, languageOf } from '../languages.js';
import type { Language } from '../languages/language.js';
import { lineNames } from '../line-names.js';

/** No function that is large enough to matter is shorter. */
const MIN_ADDED_CHARACTERS = 30;

const BLOCK = 256;

/** The two texts without most of the lines that both start and end with. Comparing blocks is far quicker than counting lines. */
function withoutCommonEnds(one: string, other: string): [string, string] {
  const shortest = Math.min(one.length, other.length);
  let [head, tail] = [0, 0];
  while (head + BLOCK <= shortest && other.startsWith(one.slice(head, head + BLOCK), head)) head += BLOCK;
  const nextOfTail = (text: string): string => text.slice(text.length - tail - BLOCK, text.length - tail);
  while (head + tail + BLOCK <= shortest && nextOfTail(one) === nextOfTail(other)) tail += BLOCK;
  const start = head > 0 ? one.lastIndexOf('\n', head - 1) + 1 : 0;
  const lineEnd = one.indexOf('\n', one.length - tail);
  const dropped = lineEnd < 0 ? 0 : one.length - lineEnd;
  return [one.slice(start, one.length - dropped), other.slice(start, other.length - dropped)];
}

/** The lines of `whole` that `otherWhole` lacks, or has fewer times. */
export function extraLines(whole: string, otherWhole: string): string[] {
  const [text, other] = withoutCommonEnds(whole, otherWhole);
  const counts = new Map<string, number>();
  for (const line of other.split('\n')) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => {
      const left = counts.get(line) ?? 0;
      counts.set(line, left - 1);
      return left <= 0;
    });
}

function functionNames(lines: string[], language: Language): string[] {
  const hasFunction = lines.some((line) => line.includes('=>') || line.includes('function'));
  return lines
    .filter((line) => language.declarationLine !== undefined || /[(<]|=>|=$/.test(line))
    .flatMap((line) => {
      if (/^export default\s+(?:async\s+)?(?:function\s*)?[(<]/.test(line)) return ['default'];
      const names = lineNames(line, language);
      const mayWrapOne = hasFunction && /[({=]$/.test(line) && !names.some(({ likely }) => likely);
      return names.filter(({ likely }) => likely || mayWrapOne).map(({ name }) => name);
    });
}

/** Whether the functions that this file gains are ever searched for. */
export const isJudged = (file: string): boolean =>
  languageOf(file) !== undefined && !languageOf(file)?.standsAlone && !isSideFile(file);

/** A look at the text alone, so that most writes never load the parser. */
export function mayAddFunction(file: string, before: string, after: string): boolean {
  const language = languageOf(file);
  if (!language || language.standsAlone) return false;
  const added = extraLines(after, before);
  if (added.reduce((sum, line) => sum + line.length, 0) < MIN_ADDED_CHARACTERS) return false;
  const names = functionNames(added, language);
  if (names.length === 0 || !isJudged(file)) return false;
  const removedNames = functionNames(extraLines(before, after), language);
  return names.length > removedNames.length || names.some((name) => !removedNames.includes(name));
}

/** The names of the functions that the change seems to take out of the file, from the text alone. */
export function lostFunctions(file: string, before: string, after: string): string[] {
  const language = languageOf(file);
  const names = language && before ? functionNames(extraLines(before, after), language) : [];
  const kept = new Set(language && names.length > 0 ? functionNames(extraLines(after, before), language) : []);
  return names.filter((name) => !kept.has(name) && name !== 'default');
}
