import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 10;

/** Counts in fixed memory, and stops soon after `enough` lines. A last line without its newline counts. */
export function countLines(path: string, enough: number = Infinity): number {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const fd = openSync(path, 'r');
  try {
    let lines = 0;
    let lastByte: number | undefined = NEWLINE;
    for (let size; lines <= enough && (size = readSync(fd, chunk, 0, CHUNK_BYTES, null)) > 0;) {
      const text = chunk.toString('latin1', 0, size);
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
      lastByte = chunk[size - 1];
    }
    return lastByte === NEWLINE ? lines : lines + 1;
  } finally {
    closeSync(fd);
  }
}

/** Git's test: a NUL byte near the start. */
export function isBinary(path: string): boolean {
  const start = Buffer.alloc(8000);
  const fd = openSync(path, 'r');
  try {
    return start.subarray(0, readSync(fd, start)).includes(0);
  } finally {
    closeSync(fd);
  }
}
