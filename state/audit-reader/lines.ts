import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 256 * 1024;
// Far above any record. A longer line comes in pieces, none of which parses, so memory stays bounded.
const MAX_LINE_BYTES = 8 * 1024 * 1024;
const NEWLINE = 10;

interface Line {
  text: string;
  /** The byte offset after the line. */
  end: number;
  /** No newline follows: its writer may still be at work. */
  open: boolean;
}

/** The lines that aren't blank between two byte offsets. */
export function* linesOf(path: string, from: number, to: number): Generator<Line> {
  const file = openSync(path, 'r');
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let offset = from; offset < to;) {
      const chunk = buffer.subarray(0, readSync(file, buffer, 0, Math.min(buffer.length, to - offset), offset));
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; start = end + 1, end = chunk.indexOf(NEWLINE, start)) {
        const text = end > start ? chunk.toString('utf8', start, end).trim() : '';
        if (text) yield { text, end: offset + end + 1, open: false };
      }
      if (start > 0) {
        offset += start;
      } else if (chunk.length === buffer.length && buffer.length < MAX_LINE_BYTES) {
        buffer = Buffer.allocUnsafe(buffer.length * 2);
      } else {
        const text = chunk.toString('utf8').trim();
        const open = chunk.length < buffer.length;
        offset += chunk.length;
        if (text) yield { text, end: offset, open };
        if (open) return;
      }
    }
  } finally {
    closeSync(file);
  }
}
