import { crc32 } from 'node:zlib';
import { unpackRecord, type PackedRecord } from './file-record.js';

/**
 * A segment describes up to 65,000 functions. Its header gives each section's length and checksum, then its own checksum.
 *
 * - entries: `<version>\t<file>\0` for each file
 * - files: for each file, and for the end, where its record starts and the place of its first function (32 bits each)
 * - functions: for each function, the place of its file and how many terms it has (16 bits each)
 * - terms, counts, starts: the terms in order (32 bits), how many have each (16), where its postings start (32)
 * - postings: the places of the functions that have a term, or of the files that import a name (16 bits)
 * - names: for each file, its names on lines of their own, then `\0`
 * - records: see `packRecord`
 */
export const SECTIONS = [
  'entries',
  'files',
  'functions',
  'terms',
  'counts',
  'starts',
  'postings',
  'names',
  'records',
] as const;
export type SectionName = (typeof SECTIONS)[number];

/** Gives a buffer of its own, which is shorter than asked if the bytes aren't there. */
export type ReadBytes = (start: number, end: number) => Buffer;

const HEADER_BYTES = SECTIONS.length * 8 + 4;

const asUint16 = ({ buffer, length }: Buffer): Uint16Array => new Uint16Array(buffer, 0, length >> 1);
const asUint32 = ({ buffer, length }: Buffer): Uint32Array => new Uint32Array(buffer, 0, length >> 2);

interface Tables {
  files: Uint32Array;
  functions: Uint16Array;
  terms: Uint32Array;
  counts: Uint16Array;
  starts: Uint32Array;
}

/** Reads only what it is asked for. What it finds damaged counts as empty. */
export class Segment {
  damaged = false;
  /** By a file's place: whether the file is still as this segment has it, and no newer one has it. */
  readonly current: boolean[] = [];
  private loaded?: Tables;
  private readonly records = new Map<number, PackedRecord | undefined>();

  private constructor(
    private readonly read: ReadBytes,
    private readonly spans: Record<SectionName, { start: number; end: number; sum: number }>,
    readonly start: number,
  ) {}

  /** Undefined unless a whole segment lies between `start` and `limit`. */
  static at(read: ReadBytes, start: number, limit: number): Segment | undefined {
    const bytes = read(start, start + HEADER_BYTES);
    const header = asUint32(bytes);
    if (bytes.length < HEADER_BYTES || crc32(bytes.subarray(0, -4)) !== header.at(-1)) return undefined;
    let end = start + HEADER_BYTES;
    const spans = SECTIONS.map((name, place) => [
      name,
      { start: end, end: (end += header[2 * place] as number), sum: header[2 * place + 1] },
    ]);
    return end <= limit ? new Segment(read, Object.fromEntries(spans), start) : undefined;
  }

  static of(bytes: Buffer): Segment {
    const read: ReadBytes = (start, end) => Buffer.from(new Uint8Array(bytes.subarray(start, end)).buffer);
    return Segment.at(read, 0, bytes.length) as Segment;
  }

  get end(): number {
    return this.spans.records.end;
  }

  get bytes(): Buffer {
    return this.read(this.start, this.end);
  }

  /** A copy that outlives its file. */
  inMemory(): Segment | undefined {
    const copy = Segment.of(this.bytes) as Segment | undefined;
    return copy && Object.assign(copy, { current: this.current });
  }

  private section(name: SectionName): Buffer {
    const { start, end, sum } = this.spans[name];
    const bytes = this.read(start, end);
    if (bytes.length === end - start && crc32(bytes) === sum) return bytes;
    this.damaged = true;
    return Buffer.alloc(0);
  }

  /** Reads it all. */
  isWhole(): boolean {
    for (const name of SECTIONS) this.section(name);
    return !this.damaged;
  }

  cells(name: 'entries' | 'names'): string[] {
    return this.section(name).toString().split('\0').slice(0, -1);
  }

  get tables(): Tables {
    return (this.loaded ??= {
      files: asUint32(this.section('files')),
      functions: asUint16(this.section('functions')),
      terms: asUint32(this.section('terms')),
      counts: asUint16(this.section('counts')),
      starts: asUint32(this.section('starts')),
    });
  }

  private placeOf(term: number): number {
    const { terms } = this.tables;
    let [low, high] = [0, terms.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((terms[middle] as number) < term) low = middle + 1;
      else high = middle;
    }
    return terms[low] === term ? low : -1;
  }

  count(term: number): number {
    const place = this.placeOf(term);
    return place < 0 ? 0 : (this.tables.counts[place] ?? 0);
  }

  /** Unchecked: a wrong place only brings up a function that then proves unlike. */
  postings(term: number): Uint16Array {
    const place = this.placeOf(term);
    const [from = 0, to = 0] = place < 0 ? [] : this.tables.starts.subarray(place, place + 2);
    const { start } = this.spans.postings;
    return from < to ? asUint16(this.read(start + 2 * from, start + 2 * to)) : new Uint16Array();
  }

  readRecord(file: number): PackedRecord | undefined {
    const [from = 0, first = 0, to = 0, last = 0] = this.tables.files.subarray(2 * file, 2 * file + 4);
    const { start } = this.spans.records;
    const record = unpackRecord(this.read(start + from, start + to));
    if (record?.count === last - first) return record;
    this.damaged = true;
    return undefined;
  }

  /** The function at `place`, unless its file has changed. */
  functionAt(place: number): ReturnType<PackedRecord['functionAt']> | undefined {
    const file = this.tables.functions[2 * place] ?? -1;
    if (!this.current[file]) return undefined;
    if (!this.records.has(file)) this.records.set(file, this.readRecord(file));
    return this.records.get(file)?.functionAt(place - (this.tables.files[2 * file + 1] as number));
  }
}
