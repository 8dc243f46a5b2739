import { existsSync } from 'node:fs';
import { digest } from '../../base/digest.js';
import type { PathTable } from '../../base/path-table.js';
import { statOf } from '../../base/paths.js';
import { PLACES } from './formats/index.js';
import { readIndex, ruleTable, stamp, type IndexPlace, type IndexSource, type Watch } from './rule-index.js';
import type { Rule } from './rule.js';

const INDEX_VERSION = 3;
/** In a larger index, a call checks only the folders and the rules that it asks for. */
const MAX_WATCHED_RULES = 200;

/** Answers for one moment: it looks at each folder, index and file once, however often it is asked. */
export class IndexLoader {
  private readonly stamps = new Map<string, number>();
  private readonly indexes = new Map<string, Promise<PathTable<Rule>>>();
  private readonly folders = new Map<string, PathTable<Rule> | undefined>();
  /** Some index was taken on trust, in part. */
  private trusted = false;

  constructor(
    readonly place: IndexPlace,
    /** Check all that is too much to check on every call. */
    private readonly thorough: boolean = false,
  ) {}

  private readonly isUnchanged = ({ file, was }: Watch): boolean => {
    const now = this.stamps.get(file) ?? stamp(statOf(`${this.place.root}/${file}`));
    this.stamps.set(file, now);
    return now === was;
  };

  protected async read(source: IndexSource, key: string): Promise<PathTable<Rule>> {
    const path = `${this.place.stateDir}/cache/rules-${digest(key)}.jsonl`;
    const cached = readIndex(path, key);
    if (cached && !(this.thorough && cached.wide) && cached.watched.every(this.isUnchanged)) {
      // The start of a session checks the rest, but never looks below the root.
      const isBelowRoot = 'folder' in source && source.folder !== '';
      const isTooLarge = !this.thorough && !isBelowRoot && cached.count > MAX_WATCHED_RULES;
      this.trusted ||= isTooLarge;
      if (isTooLarge || cached.stamps().every(this.isUnchanged)) return cached.rules;
    }
    const { rebuildIndex } = await import('./rule-indexer.lazy.js');
    return ruleTable(await rebuildIndex(this.place, source, { path, key }));
  }

  table(source: IndexSource): Promise<PathTable<Rule>> {
    const key = JSON.stringify({ version: INDEX_VERSION, root: this.place.root, ...source });
    const rules = this.indexes.get(key) ?? this.read(source, key);
    this.indexes.set(key, rules);
    return rules;
  }

  /** The rules that one folder keeps, in every format. `folder` is `''` or ends in a slash. */
  async tableOf(folder: string): Promise<PathTable<Rule> | undefined> {
    if (!this.folders.has(folder)) {
      const places = PLACES.filter((place) => existsSync(`${this.place.root}/${folder}${place}`));
      this.folders.set(folder, places.length > 0 ? await this.table({ folder, places }) : undefined);
    }
    return this.folders.get(folder);
  }

  async load(source: IndexSource): Promise<Rule[]> {
    return (await this.table(source)).all();
  }

  async rulesOf(folder: string): Promise<Rule[]> {
    return (await this.tableOf(folder))?.all() ?? [];
  }

  /** Whether an index that was taken on trust is wrong about one of these files. */
  isWrongAbout(files: Watch[]): boolean {
    return this.trusted && !files.every(this.isUnchanged);
  }
}
