/** A map that forgets: it holds at least the `size` keys that were set last, and never more than twice as many. */
export class RecentMap<Value> {
  #recent = new Map<string, Value>();
  #older = new Map<string, Value>();

  constructor(
    private readonly size: number,
    private readonly onForget?: (value: Value) => void,
  ) {}

  get(key: string): Value | undefined {
    return this.#recent.get(key) ?? this.#older.get(key);
  }

  set(key: string, value: Value): void {
    this.#recent.set(key, value);
    if (this.#recent.size < this.size) return;
    if (this.onForget) this.#onlyOlder().forEach(this.onForget);
    [this.#older, this.#recent] = [this.#recent, new Map()];
  }

  values(): Value[] {
    return [...this.#onlyOlder(), ...this.#recent.values()];
  }

  #onlyOlder(): Value[] {
    return [...this.#older].filter(([key]) => !this.#recent.has(key)).map(([, value]) => value);
  }
}
