import { replaceFile } from './files.js';
import { readBytes } from '../base/read-bytes.js';

// A cache that could do harm if damaged is stored twice over. Comparing the halves is far cheaper than a checksum.

/** Undefined if the file is missing, torn or damaged. */
export function readChecked(path: string): Buffer | undefined {
  const bytes = readBytes(path);
  const first = bytes.subarray(0, bytes.length >>> 1);
  return first.length > 0 && first.equals(bytes.subarray(first.length)) ? first : undefined;
}

export const writeChecked = (path: string, parts: Uint8Array[]): void =>
  replaceFile(path, Buffer.concat([...parts, ...parts]));
