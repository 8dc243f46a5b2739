import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

/** The bytes that a file has right now, or none if it can't be read. Unlike readFileSync, it ends on a device too. */
export function readBytes(path: string, start: number = 0, end: number = Infinity): Buffer {
  let fd: number | undefined;
  try {
    fd = openSync(path, 'r');
    const bytes = Buffer.allocUnsafeSlow(Math.min(end, fstatSync(fd).size) - start);
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
  } catch {
    return Buffer.alloc(0);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}
