import { digest } from '../base/digest.js';
import { appendLines } from './files.js';
import { readBytes } from '../base/read-bytes.js';

const JOURNAL_VERSION = 1;
const NEWLINE = 10;
const FULL_BYTES = 32 * 1024;
const PARTS = 32;
const SUM = ',"sum":';

/** A line ends in a digest of all before it, so a damaged fact is dropped and never half believed. */
const sealed = (fields: string): string => `${fields}${SUM}"${digest(fields)}"}`;

/** Undefined for a line that is torn, damaged or about something else. */
function valueOf(line: string, key: string): unknown {
  if (line !== sealed(line.slice(0, line.lastIndexOf(SUM)))) return undefined;
  const record = JSON.parse(line) as { v: number; key: string; value?: unknown };
  return record.v === JOURNAL_VERSION && record.key === key ? (record.value ?? null) : undefined;
}

function* valuesIn(bytes: Buffer, key: string): Generator<unknown> {
  const needle = Buffer.from(`:${JSON.stringify(key)},"v`);
  for (let at = bytes.lastIndexOf(needle); at > 0;) {
    const start = bytes.lastIndexOf(NEWLINE, at) + 1;
    const end = bytes.indexOf(NEWLINE, at);
    const value = valueOf(bytes.toString('utf8', start, end < 0 ? bytes.length : end), key);
    if (value !== undefined) yield value;
    at = start > 0 ? bytes.lastIndexOf(needle, start - 1) : -1;
  }
}

/**
 * One agent's facts, as append-only JSONL. A lookup searches the raw bytes for its key and parses only the lines that
 * match. Once `<id>.jsonl` is full, each key goes on in one of the parts `<id>.<n>.jsonl`, so a long session costs
 * hardly more than a short one. Without a path, the journal lives in memory.
 */
export class Journal {
  private readonly files = new Map<string, Buffer>();
  /** New facts are kept as the lines that a file would hold, so they read the same from memory as from disk. */
  private readonly added = new Map<string, string[]>();
  private unflushed: [key: string, line: string][] = [];

  constructor(private readonly path?: string) {}

  private bytesOf(path: string): Buffer {
    const bytes = this.files.get(path) ?? readBytes(path);
    this.files.set(path, bytes);
    return bytes;
  }

  /** The files that may hold `key`, newest first. */
  private filesFor(key: string): string[] {
    const { path } = this;
    if (!path || this.bytesOf(path).length < FULL_BYTES) return path ? [path] : [];
    return [`${path.slice(0, -'jsonl'.length)}${parseInt(digest(key).slice(-2), 36) % PARTS}.jsonl`, path];
  }

  *newestFirst<Value>(key: string): Generator<Value> {
    for (const line of this.added.get(key)?.toReversed() ?? []) yield valueOf(line, key) as Value;
    for (const path of this.filesFor(key)) yield* valuesIn(this.bytesOf(path), key) as Generator<Value>;
  }

  last<Value>(key: string): Value | undefined {
    for (const value of this.newestFirst<Value>(key)) return value;
    return undefined;
  }

  all<Value>(key: string): Value[] {
    return [...this.newestFirst<Value>(key)].reverse();
  }

  /** Visible to lookups at once, and to other processes after `flush`. */
  add(key: string, value: unknown): void {
    const line = sealed(JSON.stringify({ v: JOURNAL_VERSION, key, value }).slice(0, -1));
    if (!this.added.get(key)?.push(line)) this.added.set(key, [line]);
    if (this.path) this.unflushed.push([key, line]);
  }

  /** False if the new facts could not be stored. */
  flush(): boolean {
    const linesByFile = new Map<string, string[]>();
    try {
      for (const [key, line] of this.unflushed) {
        const [path] = this.filesFor(key);
        if (path) linesByFile.set(path, [...(linesByFile.get(path) ?? []), line]);
      }
      for (const [path, lines] of linesByFile) {
        // A later lookup must not find these both on disk and in `added`.
        this.bytesOf(path);
        appendLines(path, lines);
      }
      this.unflushed = [];
      return true;
    } catch {
      return false;
    }
  }
}
