import { readFileSync } from 'node:fs';
import { replaceFile } from './files.js';

// A cache that could do harm if damaged is stored twice over. Comparing the halves is far cheaper than a checksum.

/** Undefined if the file is missing, torn or damaged. */
export function readChecked(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    const first = bytes.subarray(0, bytes.length >>> 1);
    return first.equals(bytes.subarray(first.length)) ? first : undefined;
  } catch {
    return undefined;
  }
}

export const writeChecked = (path: string, parts: Uint8Array[]): void => replaceFile(path, Buffer.concat([...parts, ...parts]));
