import { crc32 } from 'node:zlib';
import { termOf, termsOf } from '../terms/terms.js';
import { MAX_FUNCTIONS_IN_FILE, packRecord, type FileRecord } from './file-record.js';
import { SECTIONS, type SectionName } from './segment.js';

/** Functions and files are numbered in 16 bits. */
const PLACES = 2 ** 16;
/** A term that more functions of a segment have says nothing about where to look, so it is only counted. */
const MAX_POSTINGS = 4000;

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** Gathers files into the bytes of one segment. */
export class SegmentWriter {
  private readonly entries: Buffer[] = [];
  private readonly names: Buffer[] = [];
  private readonly records: Buffer[] = [];
  private readonly files = [0, 0];
  private readonly functions: number[] = [];
  /** Each is a term and a place in one number, so that a native sort groups them. */
  private pairs = new Float64Array(1024);
  private pairCount = 0;

  get isEmpty(): boolean {
    return this.records.length === 0;
  }

  get isFull(): boolean {
    return Math.max(this.records.length, this.functions.length / 2) >= PLACES - MAX_FUNCTIONS_IN_FILE - 1;
  }

  private post(term: number, place: number): void {
    if (this.pairCount === this.pairs.length) {
      const grown = new Float64Array(this.pairCount * 2);
      grown.set(this.pairs);
      this.pairs = grown;
    }
    this.pairs[this.pairCount++] = term * PLACES + place;
  }

  add(record: FileRecord): void {
    const filePlace = this.records.length;
    for (const found of record.functions) {
      const [place, before] = [this.functions.length / 2, this.pairCount];
      for (const terms of Object.values(termsOf(found)) as Set<number>[])
        for (const term of terms) this.post(term, place);
      this.post(termOf('shape', found.shape), place);
      this.functions.push(filePlace, Math.min(this.pairCount - before, PLACES - 1));
    }
    for (const name of new Set(record.imports.flatMap(({ names }) => names)))
      this.post(termOf('import', name), filePlace);
    const packed = packRecord(record);
    // A copy, since zlib's buffers are larger than what they hold.
    this.records.push(Buffer.from(packed));
    this.files.push((this.files.at(-2) ?? 0) + packed.length, this.functions.length / 2);
    this.entries.push(Buffer.from(`${record.version}\t${record.file}\0`));
    this.names.push(Buffer.from(`${[...new Set(record.names)].join('\n').replaceAll('\0', '')}\0`));
  }

  private dictionary(): Pick<Record<SectionName, Buffer>, 'terms' | 'counts' | 'starts' | 'postings'> {
    const pairs = this.pairs.subarray(0, this.pairCount).sort();
    const [terms, counts, starts]: [number[], number[], number[]] = [[], [], [0]];
    const postings = new Uint16Array(pairs.length);
    for (let [next, length] = [0, 0]; next < pairs.length;) {
      const [term, start] = [Math.floor((pairs[next] as number) / PLACES), length];
      for (; next < pairs.length && (pairs[next] as number) < (term + 1) * PLACES; next++)
        postings[length++] = (pairs[next] as number) - term * PLACES;
      terms.push(term);
      counts.push(Math.min(length - start, PLACES - 1));
      if (length - start > MAX_POSTINGS) length = start;
      starts.push(length);
    }
    return {
      terms: bytesOf(Uint32Array.from(terms)),
      counts: bytesOf(Uint16Array.from(counts)),
      starts: bytesOf(Uint32Array.from(starts)),
      postings: bytesOf(postings.subarray(0, starts.at(-1))),
    };
  }

  finish(): Buffer {
    const sections: Record<SectionName, Buffer> = {
      entries: Buffer.concat(this.entries),
      files: bytesOf(Uint32Array.from(this.files)),
      functions: bytesOf(Uint16Array.from(this.functions)),
      ...this.dictionary(),
      names: Buffer.concat(this.names),
      records: Buffer.concat(this.records),
    };
    const parts = SECTIONS.map((name) => sections[name]);
    const header = bytesOf(Uint32Array.from(parts.flatMap((part) => [part.length, crc32(part)])));
    return Buffer.concat([header, bytesOf(Uint32Array.of(crc32(header))), ...parts]);
  }
}
