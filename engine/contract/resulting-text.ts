import { readFileSync } from 'node:fs';
import { MIB, readText } from '../../base/text.js';
import type { TextEdit, WriteAction } from './actions.js';

const MAX_BYTES = 16 * MIB;

const unixLines = (text: string): string => text.replaceAll('\r\n', '\n');

function applyEdit(text: string, edit: TextEdit): string | undefined {
  const [search, replacement] = [unixLines(edit.search), unixLines(edit.replacement)];
  if (search === '') return text + replacement;
  if (edit.all && text.includes(search)) return text.replaceAll(search, () => replacement);
  if (text.includes(search)) return text.replace(search, () => replacement);
  // A patch gives whole lines, and the file's last line may lack its newline.
  return `${text}\n`.endsWith(search) ? text.slice(0, text.length + 1 - search.length) + replacement : undefined;
}

/** What the file held before the write, with `\n` line ends. Empty for a new file, and undefined if it is no text. */
export function previousText({ previous, path }: WriteAction, maxBytes: number = MAX_BYTES): string | undefined {
  if (previous !== undefined) return previous;
  const { text, problem } = readText(path, maxBytes);
  return problem === 'missing' ? '' : text && unixLines(text);
}

/** What the file would hold after the write, with `\n` line ends. Undefined if that can't be known beforehand. */
export function resultingText(write: WriteAction): string | undefined {
  if (write.change !== 'write' || write.recursive) return undefined;
  if (write.content !== undefined) return unixLines(write.content);
  if (!write.edits && !write.source) return undefined;
  let text: string | undefined;
  try {
    text = unixLines(readFileSync(write.source ?? write.path, 'utf8'));
  } catch {
    text = write.source ? undefined : '';
  }
  for (const edit of write.edits ?? []) text = text === undefined ? undefined : applyEdit(text, edit);
  return text;
}
