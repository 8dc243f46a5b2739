import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { replaceFile } from './files.js';

// A cache that could do harm if damaged is stored twice over. Comparing the halves is far cheaper than a checksum.

/** The second half is read in pieces, since fresh memory costs more than reading does. */
const PIECE_BYTES = 32 * 1024;
let piece: Buffer | undefined;

/** Undefined if the file is missing, torn or damaged. It is read into `spare` if it fits there. */
export function readChecked(path: string, spare?: Buffer): Buffer | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    const half = fstatSync(fd).size / 2;
    if (half === 0 || half % 1 !== 0) return undefined;
    const first = spare && spare.length >= half ? spare.subarray(0, half) : Buffer.allocUnsafeSlow(half);
    if (readSync(fd, first, 0, half, 0) !== half) return undefined;
    piece ??= Buffer.allocUnsafeSlow(PIECE_BYTES);
    for (let at = 0; at < half; at += PIECE_BYTES) {
      const count = readSync(fd, piece, 0, PIECE_BYTES, half + at);
      if (!first.subarray(at, at + PIECE_BYTES).equals(piece.subarray(0, count))) return undefined;
    }
    return first;
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

export const writeChecked = (path: string, parts: Uint8Array[]): void =>
  replaceFile(path, Buffer.concat([...parts, ...parts]));
