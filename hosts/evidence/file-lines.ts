import { MIB, readText } from '../../base/text.js';

/** Undefined for a file that is too large to compare, or no text. */
export const linesOfText = (path: string): string[] | undefined =>
  readText(path, MIB)
    .text?.replace(/\r?\n$/, '')
    .split(/\r?\n/);
