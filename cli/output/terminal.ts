import { styleText } from 'node:util';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

// eslint-disable-next-line no-control-regex
const UNSAFE = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line of someone else's text, unable to move the cursor, set colours or reorder what follows. */
export const plain = (text: string): string =>
  text.replace(UNSAFE, (character) => (character === '\n' ? '\\n' : escaped(character)));

/** `plain` for each line, with an indent. */
export const plainLines = (text: string, indent: string = ''): string =>
  text
    .split(/\r?\n/)
    .map((line) => (line ? indent + plain(line) : ''))
    .join('\n');

export const paint = (style: Style, text: string): string =>
  process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text, { validateStream: false }) : text;

export const print = (text: string = ''): void => void process.stdout.write(`${text}\n`);

export const printError = (text: string): void => void process.stderr.write(`${plainLines(text)}\n`);

/** JSON on one line. JSON.stringify leaves some terminal controls as they are. */
export const printJson = (value: unknown): void => print(JSON.stringify(value).replace(UNSAFE, escaped));
