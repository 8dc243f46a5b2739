import { lstatSync } from 'node:fs';
import { readBytes } from '../../../base/read-bytes.js';
import { statOf } from '../../../base/paths.js';
import { MIB } from '../../../base/text.js';
import { languageOf } from '../languages.js';
import { lineNames, type LineName } from '../line-names.js';
import { wordFilter } from './word-filter.js';

/** What the index keeps of one file. */
export interface Summary {
  /** A line for each name that the file seems to declare, after `+` if that is likely and `?` if not. */
  names: string;
  words: string;
}

// Well above what is parsed, so that a search can still name a file as too large.
const MAX_SCANNED_BYTES = 16 * MIB;

/** The text that `git grep` would search: none for a link or a binary file, and any encoding's ASCII part. */
export function scannedText(path: string): string {
  const stats = statOf(path, lstatSync);
  const text = stats?.isFile() && stats.size <= MAX_SCANNED_BYTES ? readBytes(path).toString() : '';
  return text.includes('\0') ? '' : text;
}

export function summarize(file: string, text: string): Summary {
  const lines = new Set<string>();
  for (const line of text.split('\n'))
    for (const { name, likely } of lineNames(line)) lines.add((likely ? '+' : '?') + name);
  return {
    // A copy, since a piece of `text` would keep all of it in memory.
    names: Buffer.from([...lines].join('\n')).toString(),
    words: languageOf(file)?.family === 'script' ? wordFilter(text) : '',
  };
}

export function nameEndingAt(names: string, end: number): LineName {
  const start = names.lastIndexOf('\n', end - 1) + 1;
  return { name: names.slice(start + 1, end), likely: names[start] === '+' };
}
