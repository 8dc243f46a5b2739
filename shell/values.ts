import { clip } from '../base/text.js';

/** Stands for a piece of text that is known only at run time. No real argument can hold this character. */
export const HOLE = '\0';

export const isKnown = (text: string): boolean => !text.includes(HOLE);

/** Fit for a message. */
export const showValue = (text: string): string => clip(text.replaceAll(HOLE, '$...').replace(/\s+/g, ' '));

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

/** Decodes the escapes that printf, `echo -e` and most languages share. `literal` lists characters that stand for themselves. */
export const decodeEscapes = (text: string, literal: string = ''): string =>
  text.replace(
    /\\(.)/gs,
    (whole, letter: string) =>
      ESCAPES[letter] ?? (literal.includes(letter) ? letter : /\w/.test(letter) ? HOLE : whole),
  );
