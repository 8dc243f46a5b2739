import { readFileSync } from 'node:fs';
import { statOf } from './paths.js';

export const KIB = 1024;
export const MIB = 1024 * KIB;

export type Unreadable = 'missing' | 'folder' | 'too-large' | 'not-utf8' | 'unreadable';

/** `cause` completes a sentence that starts with the file's name. */
export type TextFile = { text: string; problem?: undefined } | { text?: undefined; problem: Unreadable; cause: string };

export const formatLimit = (bytes: number): string => (bytes >= MIB ? `${bytes / MIB} MiB` : `${bytes / KIB} KiB`);

/** A UTF-8 file's text without its BOM, or why there is none. */
export function readText(path: string, maxBytes: number): TextFile {
  const stats = statOf(path);
  if (!stats) return { problem: 'missing', cause: 'does not exist' };
  if (!stats.isFile()) return { problem: 'folder', cause: 'is a folder, not a file' };
  if (stats.size > maxBytes) return { problem: 'too-large', cause: `is over the limit of ${formatLimit(maxBytes)}` };
  const notUtf8: TextFile = { problem: 'not-utf8', cause: 'is not UTF-8 text; save it as UTF-8' };
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
    return text.includes('\0') ? notUtf8 : { text };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? notUtf8 : { problem: 'unreadable', cause: `can't be read (${code})` };
  }
}

export const errorText = (error: unknown): string => String((error as Error | undefined)?.message ?? error);

/** Shortens text that a user or agent wrote, so that it can be quoted in a message. */
export const clip = (text: string, length: number = 80): string => (text.length > length ? `${text.slice(0, length - 3)}...` : text);
