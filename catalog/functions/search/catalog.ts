import type { CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import { readRecord, type FileRecord } from '../index/file-record.js';
import { existingIndex, readSegments, recentPath, writeIndex } from '../index/index-file.js';
import { isOlderThanIndex, matchSources } from '../index/match-sources.js';
import { SegmentWriter } from '../index/segment-writer.js';
import { Segment } from '../index/segment.js';
import { listSources, type Sources } from '../index/sources.js';
import { termOf } from '../terms/terms.js';
import { unoptimised } from '../unoptimised.js';
import { likelyFirst, type Lead } from './likely-files.js';
import { bestPlaces } from './postings.js';

/** Why a search may have missed something: time ran out, or a part of the index is damaged. */
export type CutShort = 'time' | 'damaged-index';

const SHARE_FOR_GIT = 0.7;
/** Of the time that is left. Reading stops early enough for the search itself, unless that would leave it next to none. */
const READING = { most: 0.75, least: 0.4, reservedMs: 450 };
/** What took less to parse isn't worth a write, and beyond that size a hook has no time to copy the file. */
const SAVING = { overMs: 20, underBytes: 32 * 1024 * 1024 };
/** Counts are read as if the project had so many more functions, or in a small one any shared term would seem common. */
const IMAGINED_FUNCTIONS = 200;

const opened = new WeakMap<object, Catalog>();

/** The project's functions as they are now: the index where it holds, and what is read on need where it doesn't. */
export class Catalog {
  private isLate = false;
  private readonly weights = new Map<number, number>();

  private constructor(
    public tree: SourceTree,
    readonly segments: Segment[],
    private recent: Segment[],
    /** The source files that no segment describes. */
    readonly unread: Sources,
    private readonly listedAt: number,
    private readonly isLeftOut: (file: string) => boolean,
  ) {}

  /** `isLeftOut` names the files whose state on disk says nothing, because a call is about to change them. */
  static async open(tree: SourceTree, isLeftOut: (file: string) => boolean = () => false): Promise<Catalog> {
    const listedAt = Date.now();
    const sources = await listSources(tree, tree.timeLeft() * SHARE_FOR_GIT);
    const recent = sources ? readSegments(recentPath(tree)) : [];
    const segments = [...readSegments(existingIndex(tree)), ...recent];
    unoptimised(() => matchSources(tree.root, segments, sources));
    // Where git can't say what has changed, only a file that is older than the index is believed.
    const isSuspect = (file: string): boolean => isLeftOut(file) || !isOlderThanIndex(tree, file);
    const catalog = new Catalog(
      tree,
      segments,
      recent,
      sources ?? new Map(),
      listedAt,
      sources ? isLeftOut : isSuspect,
    );
    catalog.isLate = sources === undefined;
    return catalog;
  }

  /** One catalog for all searches of a call, which `call` stands for, so that git is asked once. Each search brings its own time. */
  static async shared(call: object, tree: SourceTree): Promise<Catalog> {
    const catalog = opened.get(call) ?? (await Catalog.open(tree));
    opened.set(call, catalog);
    catalog.tree = tree;
    return catalog;
  }

  get cutShort(): CutShort | undefined {
    return this.isLate ? 'time' : this.segments.some(({ damaged }) => damaged) ? 'damaged-index' : undefined;
  }

  private include(writer: SegmentWriter): Segment {
    const segment = Segment.of(unoptimised(() => writer.finish()));
    for (const place of segment.cells('entries').keys()) segment.current[place] = true;
    this.segments.push(segment);
    this.weights.clear();
    return segment;
  }

  private unwritten?: Segment;

  /** Adds files as a call will leave them. */
  addUnwritten(records: FileRecord[]): void {
    const writer = new SegmentWriter();
    for (const record of records) unoptimised(() => writer.add(record));
    this.unwritten = this.include(writer);
  }

  /** Parses the files that the index lacks for as long as time allows, those that `lead` points to first. */
  async readMissing(lead: Lead): Promise<void> {
    const { root, timeLeft } = this.tree;
    const left = timeLeft();
    const allowed = Math.min(left * READING.most, Math.max(left * READING.least, left - READING.reservedMs));
    const deadline = performance.now() + allowed;
    const files = [...this.unread.keys()].filter((file) => !this.isLeftOut(file));
    const { ordered, isWhole } = likelyFirst(root, files, lead, deadline);
    const [writer, started] = [new SegmentWriter(), performance.now()];
    for (const { file, parseMs } of ordered) {
      if (writer.isFull || performance.now() + parseMs > deadline) this.isLate = true;
      else {
        const record = await readRecord(root, file, this.unread.get(file) ?? '', this.listedAt);
        unoptimised(() => writer.add(record));
        this.unread.delete(file);
      }
    }
    this.isLate ||= !isWhole;
    if (writer.isEmpty) return;
    const segment = this.include(writer);
    if (performance.now() - started > SAVING.overMs) await this.save(segment);
  }

  private async save(segment: Segment): Promise<void> {
    const kept = this.recent.filter(({ current, damaged }) => current.includes(true) && !damaged);
    if (kept.reduce((sum, { start, end }) => sum + end - start, 0) > SAVING.underBytes) return;
    // The file is about to be replaced, so this search goes on with copies.
    const copies = kept.flatMap((each) => each.inMemory() ?? []);
    for (const each of this.recent) this.segments.splice(this.segments.indexOf(each), 1);
    this.segments.push(...copies);
    this.recent = [];
    // Where the cache can't be written, the next search is as slow as this one, and nothing else.
    await writeIndex(recentPath(this.tree), [...copies, segment]).catch(() => undefined);
  }

  get size(): number {
    return this.segments.reduce((sum, { tables }) => sum + tables.functions.length / 2, 0);
  }

  count(term: number): number {
    return this.segments.reduce((sum, segment) => sum + segment.count(term), 0);
  }

  /** How much it says that two functions share `term`: from 0 for what all have, to 1 for what none has. */
  readonly weight = (term: number): number => {
    let weight = this.weights.get(term);
    if (weight === undefined) {
      const size = this.size + IMAGINED_FUNCTIONS;
      weight = Math.log(size / Math.min(size, this.count(term) + 1)) / Math.log(size);
      this.weights.set(term, weight);
    }
    return weight;
  };

  /** How many files import something of this name. */
  importers(name: string): number {
    return this.count(termOf('import', name));
  }

  /** Up to `limit` functions that have the most of `terms`, each of which comes with its worth. A rough order. */
  having(terms: Map<number, number>, limit: number): CatalogFunction[] {
    const found: CatalogFunction[] = [];
    for (const { segment, place } of bestPlaces(this.segments, terms, 2 * limit)) {
      const each = found.length < limit ? segment.functionAt(place) : undefined;
      if (each && (segment === this.unwritten || !this.isLeftOut(each.file))) found.push(each);
    }
    return found;
  }
}
