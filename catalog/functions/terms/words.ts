import { stemmer } from 'stemmer';

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z\u0080-\uffff]+|(?<=[A-Za-z])\d+/g;
const FILLERS = new Set(
  'a an the of to in on at by for from with as and or is are be it its this that if then else not we you given into'.split(
    ' ',
  ),
);
const MAX_REMEMBERED = 100_000;

const remembered = new Map<string, string[]>();

/** The words of a name or a sentence, in lower case: `parseHTMLTags` has parse, html and tags. */
export const splitWords = (text: string): string[] => (text.match(WORD) ?? []).map((word) => word.toLowerCase());

/** The words that carry meaning, each in the one form that stands for all of its forms. */
export function stemsOf(text: string): string[] {
  let stems = remembered.get(text);
  if (stems) return stems;
  stems = splitWords(text)
    .filter((word) => word.length > 1 && !FILLERS.has(word))
    .map(stemmer);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(text, stems);
  return stems;
}

/** `src/date-range.test.ts` has the title `date-range`. */
export const fileTitle = (file: string): string => file.slice(file.lastIndexOf('/') + 1).split('.')[0] ?? '';
