import { parse, type TomlError } from 'smol-toml';
import { parseJsonc } from '../../base/jsonc.js';
import { MIB, readText } from '../../base/text.js';

export interface Settings {
  text?: string;
  value?: unknown;
  /** Why the file can't be used. It follows the file's name. A missing or empty file has no fault. */
  fault?: string;
}

function parseToml(text: string): { value: unknown } | { line: number; cause: string } {
  try {
    return { value: parse(text.replace(/^\ufeff/, ''), { integersAsBigInt: 'asNeeded' }) };
  } catch (error) {
    const { line, message } = error as TomlError;
    return { line, cause: message.split('\n')[0] ?? '' };
  }
}

/** `text` as the host would read it from `path`: TOML or JSON with comments, by the file's name. */
export function parseSettings(path: string, text: string): Settings {
  if (text.trim() === '') return { text };
  const document = /\.toml$/i.test(path) ? parseToml(text) : parseJsonc(text);
  return 'cause' in document
    ? { text, fault: `, line ${document.line}: ${document.cause}` }
    : { text, value: document.value };
}

export function settingsAt(path: string): Settings {
  const file = readText(path, 8 * MIB);
  if (file.problem) return file.problem === 'missing' ? {} : { fault: ` ${file.cause}` };
  return parseSettings(path, file.text);
}
