import { isUtf8 } from 'node:buffer';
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
  try {
    const bytes = readFileSync(path);
    if (!isUtf8(bytes) || bytes.includes(0))
      return { problem: 'not-utf8', cause: 'is not UTF-8 text; save it as UTF-8' };
    const text = bytes.toString();
    return { text: text.startsWith('\ufeff') ? text.slice(1) : text };
  } catch (error) {
    return { problem: 'unreadable', cause: `can't be read (${(error as NodeJS.ErrnoException).code})` };
  }
}

export const errorText = (error: unknown): string => String((error as Error | undefined)?.message ?? error);

/** Shortens text that a user or agent wrote, so that it can be quoted in a message. */
export const clip = (text: string, length: number = 80): string =>
  text.length > length ? `${text.slice(0, length - 3)}...` : text;

/** `text` as a regular expression that matches just that. */
export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
