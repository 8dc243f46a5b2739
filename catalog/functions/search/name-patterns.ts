import { escapePattern } from './grep.js';

const LETTER = '[A-Za-z0-9_$]';
// What can follow a function's name where it is declared. Most calls and plain values end in a semicolon and open no block.
const AFTER_NAME = [
  '[=:][^;]*$',
  '[=:].*(\\(|=>)',
  '=[ \t]*[A-Za-z_$][A-Za-z0-9_$.]*;',
  '[(<][^;]*$',
  '[(<[].*\\).*[{:]',
  '\\[.*\\($',
  '\\{',
];
const DECLARED = `["']?[ \t]*(${AFTER_NAME.join('|')})`;
const MIN_LENGTH_FOR_SLIPS = 4;
const MAX_LENGTH_FOR_SLIPS = 80;

/** One pattern for each letter. Between words, `a_b`, `a-b` and `aB` are alike. */
function letters(name: string): string[] {
  const words = name.split(/[\s_-]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
  if (words.length === 0) return [escapePattern(name)];
  return words.flatMap((word, place) =>
    [...word].map((letter, index) => (place > 0 && index === 0 ? '[_-]?' : '') + escapePattern(letter)),
  );
}

const allowsSlips = ({ length }: string[]): boolean => length >= MIN_LENGTH_FOR_SLIPS && length <= MAX_LENGTH_FOR_SLIPS;

/** From a pattern for the end of a name, as those below are, one for the lines that may declare such a name. */
export const declaring = (pattern: string): string => pattern + DECLARED;

export const ANY_NAME_PATTERN = LETTER;

/** Names that hold `name`, or hold it but for slips within its start, its middle or its end. */
export function loosePattern(name: string): string {
  const all = letters(name);
  const part = (from: number, to: number): string =>
    all
      .slice(Math.round(from * all.length), Math.round(to * all.length))
      .join('')
      .replace(/^\[_-\]\?/, '');
  const kept = allowsSlips(all)
    ? [part(0, 0.6), part(0.4, 1), `${part(0, 0.3)}${LETTER}*${part(0.7, 1)}`]
    : [part(0, 1)];
  return `(${kept.join('|')})${LETTER}*`;
}

/** Names that hold `name`, wherever either puts its `_` or `-`. */
export const holdingPattern = (name: string): string =>
  [...(name.replace(/[\s_-]/g, '') || name)].map(escapePattern).join('[_-]?') + `${LETTER}*`;

/** Names that end in `name`, give or take one slip. */
export function tightPattern(name: string): string {
  const all = letters(name);
  if (!allowsSlips(all.slice(2))) return escapePattern(name);
  // Nested, so that the start which a flood of names shares is matched once.
  const from = (index: number): string =>
    index >= all.length - 2
      ? `(${all.slice(index).join('')}|${LETTER}{1,3})`
      : `(${all[index]}${from(index + 1)}|${LETTER}{1,3}${all.slice(index + 2).join('')})`;
  return `(${all[0]}${from(1)}|${all.slice(2).join('')})`;
}
