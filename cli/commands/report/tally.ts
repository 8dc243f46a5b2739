const MAX_KEYS = 4000;

export interface Counted {
  name: string;
  count: number;
}

/** Counts by name in bounded memory. With thousands of names the rare ones are forgotten, so counts become lower bounds. */
export class Tally {
  #counts = new Map<string, number>();

  add(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
    if (this.#counts.size > MAX_KEYS)
      this.#counts = new Map(this.top(MAX_KEYS / 2).map((entry) => [entry.name, entry.count]));
  }

  top(size: number): Counted[] {
    return [...this.#counts]
      .sort((a, b) => b[1] - a[1])
      .slice(0, size)
      .map(([name, count]) => ({ name, count }));
  }
}

/** The latest items of a long series, newest first, and how long it was. */
export class Latest<Item> {
  total = 0;
  readonly #items: Item[] = [];

  constructor(private readonly size: number) {}

  add(item: Item): void {
    this.#items[this.total++ % this.size] = item;
  }

  items(): Item[] {
    const oldest = this.total % this.size;
    return [...this.#items.slice(oldest), ...this.#items.slice(0, oldest)].reverse();
  }
}

export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}
