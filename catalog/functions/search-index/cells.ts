// A column of the index and the output of `git ls-files -z` have one form: UTF-8 cells, each ended by a NUL.

const BATCH_BYTES = 32 * 1024;

export const columnOf = (cells: string[]): Buffer => Buffer.from([...cells, ''].join('\0'));

/** Decodes a batch at a time. Keeping every cell as text costs a search more in garbage collection than in searching. */
export function* cellsOf(column: Buffer): Generator<string, undefined> {
  for (let start = 0; start < column.length;) {
    const end = column.indexOf(0, Math.min(start + BATCH_BYTES, column.length - 1));
    if (end < 0) return;
    yield* column.toString('utf8', start, end).split('\0');
    start = end + 1;
  }
}
