import { dayFiles, type AuditPlace, type DayFile } from './audit-reader/day-files.js';
import { RepeatedCalls } from './audit-reader/repeated-calls.js';
import { linesOf } from './audit-reader/lines.js';
import { parseRecord } from './audit-reader/parse.js';
import type { AuditRecord } from './audit-record.js';

export type { AuditPlace };

interface ReadOptions {
  /** Leaves out records before this time, in milliseconds since 1970. */
  since?: number;
  /** Called for each line that is skipped because it is torn or no record. */
  onBadLine?: () => void;
  /** Called often, with the share of the log that has been read, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** How many bytes of each file have been read, by `DayFile.id`. */
export type Positions = Record<string, number>;

interface Entry {
  record: AuditRecord | undefined;
  at: number;
  file: DayFile;
  end: number;
}

// How far before a saved position to look for the first delivery of a call whose second comes after it.
const LOOK_BACK_BYTES = 64 * 1024;

function* inTimeOrder(folders: Generator<Entry, void>[]): Generator<Entry> {
  try {
    const heads = folders.map((entries) => ({ entries, next: entries.next().value }));
    for (;;) {
      const first = heads.reduce((a, b) => (b.next && (!a.next || b.next.at < a.next.at) ? b : a));
      if (!first.next) return;
      yield first.next;
      first.next = first.entries.next().value;
    }
  } finally {
    for (const entries of folders) entries.return();
  }
}

/** Reads a project's log in bounded memory, and can go on from where it or an earlier reader stopped. */
export class AuditReader {
  /** Always just past the record that was yielded last. */
  readonly positions: Positions;
  readonly #repeats = new RepeatedCalls();
  #instant = { time: '', logs: new Map<string, string>() };

  constructor(
    /** Or the files themselves, one list for each log. */
    private readonly place: AuditPlace | DayFile[][],
    private readonly options: ReadOptions = {},
    positions: Positions = {},
  ) {
    this.positions = { ...positions };
  }

  /** The records written since the last call, oldest first, each call once. */
  *unread(): Generator<AuditRecord> {
    const { since = -Infinity, onProgress } = this.options;
    const logs = Array.isArray(this.place) ? this.place : dayFiles(this.place);
    const folders = logs.map((files) => files.filter((file) => file.endsAt > since));
    const total = folders.flat().reduce((sum, file) => sum + file.size - this.#start(file), 0);
    let done = 0;
    for (const { record, at, file, end } of inTimeOrder(folders.map((files) => this.#entries(files)))) {
      done += end - this.#start(file);
      this.positions[file.id] = end;
      onProgress?.(done / total);
      if (!record || this.#isCopy(record, file) || this.#repeats.isRepeat(record, at) || at < since) continue;
      if (file.worktree) record.checkout ??= file.worktree;
      if (file.log) record.checkout = `${file.log} ${record.checkout ?? ''}`;
      yield record;
    }
  }

  /** Logs that people hand in may overlap, as two exports of one checkout do. Copies have one time, so they come together. */
  #isCopy(record: AuditRecord, { log }: DayFile): boolean {
    if (log === undefined) return false;
    if (record.time !== this.#instant.time) this.#instant = { time: record.time, logs: new Map() };
    const text = JSON.stringify({ ...record, checkout: undefined });
    if (!this.#instant.logs.has(text)) this.#instant.logs.set(text, log);
    return this.#instant.logs.get(text) !== log;
  }

  /** A file that is shorter than its position was replaced, so all of it is new. */
  #start({ id, size }: DayFile): number {
    const position = this.positions[id] ?? 0;
    return position > size ? 0 : position;
  }

  *#entries(files: DayFile[]): Generator<Entry, void> {
    for (const file of files) {
      const start = this.#start(file);
      if (start === file.size) continue;
      for (const { text } of linesOf(file.path, Math.max(0, start - LOOK_BACK_BYTES), start)) {
        const record = parseRecord(text);
        if (record) this.#repeats.isRepeat(record, Date.parse(record.time));
      }
      for (const { text, end, open } of linesOf(file.path, start, file.size)) {
        const record = parseRecord(text);
        if (!record) this.options.onBadLine?.();
        // The position stays before a torn last line, which may yet be completed.
        if (record || !open) yield { record, at: record ? Date.parse(record.time) : -Infinity, file, end };
      }
    }
  }
}
