import type { LineRange } from './actions.js';

/** The lines that none of `ranges` covers. A range without `to` runs to the end of the file. */
export function gapsIn(ranges: LineRange[]): LineRange[] {
  const gaps: LineRange[] = [];
  let next = 1;
  for (const { from, to = Infinity } of [...ranges].sort((a, b) => a.from - b.from)) {
    if (from > next) gaps.push({ from: next, to: from - 1 });
    next = Math.max(next, to + 1);
  }
  return next === Infinity ? gaps : [...gaps, { from: next }];
}

/** `range` in a file of `lines` lines: counted from the start, and open if it reaches the end. Undefined if it shows nothing. */
export function withinFile({ from, to = Infinity }: LineRange, lines: number): LineRange | undefined {
  const first = Math.max(1, from < 0 ? lines + from + 1 : from);
  if (first > Math.max(1, lines) || to < first) return undefined;
  return to >= lines ? { from: first } : { from: first, to };
}

export const covers = (ranges: LineRange[], line: number): boolean =>
  ranges.some(({ from, to = Infinity }) => from <= line && line <= to);

/** The lines that are in both lists, in order. */
export const overlap = (some: LineRange[], others: LineRange[]): LineRange[] =>
  gapsIn([...gapsIn(some), ...gapsIn(others)]);

/** The parts of `wanted` that are among `unseen` and hold more than blank lines, in a file that holds `lines`. */
export const unseenText = (wanted: LineRange[], unseen: LineRange[], lines: string[]): LineRange[] =>
  overlap(wanted, unseen).filter(({ from, to }) => lines.slice(from - 1, to).some((line) => line.trim() !== ''));
