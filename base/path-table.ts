/** For each glob of an item, the whole names that every matching path holds. An empty list stands for any path. */
export type NamesOf<Item> = (item: Item) => string[][];

const ANY_PATH = '';
const DIRECTORY_END = '\n\n';

/** A call with more names than this reads the whole directory once, instead of searching it for each. */
const MAX_SEARCHES = 50;

const ascending = (a: number, b: number): number => a - b;

/**
 * A list whose items are each about some paths, in a form that can be stored. A lookup parses only the items that may be
 * about its path, so it costs the same however long the list is.
 *
 * The bytes are a directory, an empty line, and one line of JSON for each item. A line of the directory has a file or
 * folder name, a tab, and where the items that are filed under that name start.
 */
export class PathTable<Item> {
  private readonly directory: Buffer;
  private readonly lines: Buffer;
  private readonly starts = new Map<string, number[]>();
  private readonly items = new Map<number, Item>();
  private isDirectoryRead = false;
  private everything: Item[] | undefined;

  constructor(readonly bytes: Buffer) {
    const end = bytes.indexOf(DIRECTORY_END);
    this.directory = bytes.subarray(0, end + 1);
    this.lines = bytes.subarray(end + DIRECTORY_END.length);
  }

  /** Each glob is filed under the rarest of its names. */
  static of<Item>(items: Item[], namesOf: NamesOf<Item>): PathTable<Item> {
    const globs = items.map((item) => namesOf(item).map((names) => names.filter((name) => !/[\t\n]/.test(name))));
    const uses = new Map<string, number>();
    for (const name of globs.flat(2)) uses.set(name, (uses.get(name) ?? 0) + 1);
    const rarest = (names: string[]): string =>
      names.toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0))[0] ?? ANY_PATH;

    const lines = items.map((item) => `${JSON.stringify(item)}\n`);
    const filed = new Map<string, number[]>();
    let start = 0;
    for (const [index, line] of lines.entries()) {
      for (const name of new Set(globs[index]?.map(rarest)))
        if (!filed.get(name)?.push(start)) filed.set(name, [start]);
      start += Buffer.byteLength(line);
    }
    const directory = [...filed].map(([name, starts]) => `\n${name}\t[${starts.join()}]`);
    return new PathTable(Buffer.from(directory.join('') + DIRECTORY_END + lines.join('')));
  }

  private readDirectory(): void {
    for (const line of this.directory.toString().split('\n').slice(1, -1)) {
      const [name = '', starts = ''] = line.split('\t');
      this.starts.set(name, JSON.parse(starts) as number[]);
    }
    this.isDirectoryRead = true;
  }

  private filedUnder(name: string): number[] {
    if (!this.isDirectoryRead && this.starts.size >= MAX_SEARCHES) this.readDirectory();
    let starts = this.starts.get(name) ?? (this.isDirectoryRead ? [] : undefined);
    if (!starts) {
      const { directory } = this;
      const key = Buffer.from(`\n${name}\t`);
      const at = directory.indexOf(key);
      const from = at + key.length;
      starts = at < 0 ? [] : (JSON.parse(directory.toString('utf8', from, directory.indexOf(10, from))) as number[]);
      this.starts.set(name, starts);
    }
    return starts;
  }

  private itemAt(start: number): Item {
    const { items, lines } = this;
    if (!items.has(start))
      items.set(start, JSON.parse(lines.toString('utf8', start, lines.indexOf(10, start))) as Item);
    return items.get(start) as Item;
  }

  /** In order, the items that may be about `file`. Without one, those that may be about any. */
  near(file: string = ANY_PATH): Item[] {
    const starts = [ANY_PATH, ...file.split('/')].flatMap((name) => this.filedUnder(name));
    return [...new Set(starts)].sort(ascending).map((start) => this.itemAt(start));
  }

  all(): Item[] {
    if (this.everything) return this.everything;
    const items: Item[] = [];
    for (let start = 0; start < this.lines.length; start = this.lines.indexOf(10, start) + 1)
      items.push(this.itemAt(start));
    return (this.everything = items);
  }
}
