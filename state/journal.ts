import { digest } from './digest.js';
import { appendLines } from './files.js';
import { readBytes } from './read-bytes.js';

const JOURNAL_VERSION = 1;
const NEWLINE = 10;
const SUM = ',"sum":';

export interface JournalEntry<Value> {
  value: Value;
  /** Larger for later entries. */
  position: number;
}

/** A line ends in a digest of all before it, so a damaged fact is dropped and never half believed. */
const sealed = (fields: string): string => `${fields}${SUM}"${digest(fields)}"}`;

/** Undefined for a line that is torn, damaged or about something else. */
function valueOf(line: string, key: string): unknown {
  if (line !== sealed(line.slice(0, line.lastIndexOf(SUM)))) return undefined;
  const record = JSON.parse(line) as { v: number; key: string; value?: unknown };
  return record.v === JOURNAL_VERSION && record.key === key ? (record.value ?? undefined) : undefined;
}

/**
 * One agent's facts, as append-only JSONL. A lookup searches the raw bytes for its key and parses only the lines that
 * match, so a long session costs hardly more than a short one. Without a path, the journal lives in memory.
 */
export class Journal {
  private stored: Buffer | undefined;
  private readonly added: { key: string; value: unknown }[] = [];
  private flushed = 0;

  constructor(private readonly path?: string) {}

  *newestFirst<Value>(key: string): Generator<JournalEntry<Value>> {
    const bytes = (this.stored ??= this.path ? readBytes(this.path) : Buffer.alloc(0));
    for (let index = this.added.length - 1; index >= 0; index--) {
      const entry = this.added[index];
      if (entry?.key === key) yield { value: entry.value as Value, position: bytes.length + index };
    }
    const needle = Buffer.from(JSON.stringify(key));
    for (let at = bytes.lastIndexOf(needle); at > 0;) {
      const start = bytes.lastIndexOf(NEWLINE, at) + 1;
      const end = bytes.indexOf(NEWLINE, at);
      const value = valueOf(bytes.toString('utf8', start, end < 0 ? bytes.length : end), key);
      if (value !== undefined) yield { value: value as Value, position: start };
      at = start > 0 ? bytes.lastIndexOf(needle, start - 1) : -1;
    }
  }

  last<Value>(key: string): Value | undefined {
    for (const { value } of this.newestFirst<Value>(key)) return value;
    return undefined;
  }

  all<Value>(key: string): Value[] {
    return [...this.newestFirst<Value>(key)].map(({ value }) => value).reverse();
  }

  /** Visible to lookups at once, and to other processes after `flush`. */
  add(key: string, value: unknown): void {
    this.added.push({ key, value });
  }

  /** False if the new facts could not be stored. */
  flush(): boolean {
    if (!this.path || this.flushed === this.added.length) return true;
    try {
      appendLines(
        this.path,
        this.added
          .slice(this.flushed)
          .map((entry) => sealed(JSON.stringify({ v: JOURNAL_VERSION, ...entry }).slice(0, -1))),
      );
      this.flushed = this.added.length;
      return true;
    } catch {
      return false;
    }
  }
}
