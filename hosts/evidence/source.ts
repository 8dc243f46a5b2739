import type { LineRange } from '../../engine/contract/actions.js';
import { linesOfText } from './file-lines.js';
import { squeezed } from './output-lines.js';

/** A file that the output may hold lines of. Lines count from 1. */
export class Source {
  readonly seen = new Set<number>();
  readonly #lines: string[];
  #numbers: Map<string, number[]> | undefined;

  constructor(readonly path: string) {
    this.#lines = linesOfText(path) ?? [];
  }

  textAt(number: number): string {
    return squeezed(this.#lines[number - 1] ?? '');
  }

  /** The next line that isn't blank, if there is one. */
  after(number: number): number | undefined {
    for (let next = number + 1; next <= this.#lines.length; next++) if (this.textAt(next) !== '') return next;
    return undefined;
  }

  /** The lines that hold just this text. Output that gives line numbers needs no such search. */
  numbersOf(text: string): number[] {
    if (!this.#numbers) {
      this.#numbers = new Map();
      for (let number = 1; number <= this.#lines.length; number++) {
        const each = this.textAt(number);
        if (!this.#numbers.get(each)?.push(number)) this.#numbers.set(each, [number]);
      }
    }
    return this.#numbers.get(text) ?? [];
  }

  /** The lines seen. Blank ones go with the line before them, or with the file's first. */
  get ranges(): LineRange[] {
    const ranges: LineRange[] = [];
    for (const number of [...this.seen].sort((a, b) => a - b)) {
      const start = ranges.at(-1)?.to === number - 1 ? ranges.pop()?.from : undefined;
      const next = this.after(number);
      ranges.push({ from: start ?? (number === this.after(0) ? 1 : number), to: next && next - 1 });
    }
    return ranges;
  }
}
