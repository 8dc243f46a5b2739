import type { LineRange } from '../contract/actions.js';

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

/** The parts of `range` whose lines occur in `output`, in order. Blank lines go with the line before them. */
export function rangesFoundIn(output: string, text: string, range: LineRange): LineRange[] {
  const lines = text.replace(/\n$/, '').split('\n');
  const found: LineRange[] = [];
  let current: LineRange | undefined;
  let searchFrom = 0;
  let missed = false;
  for (let number = range.from; number <= (range.to ?? lines.length); number++) {
    const line = lines[number - 1]?.trim() ?? '';
    const at = output.indexOf(line, searchFrom);
    missed = at < 0 || (missed && line === '');
    if (missed) current = undefined;
    else {
      if (!current) found.push((current = { from: number }));
      current.to = number;
      searchFrom = at + line.length;
    }
  }
  const showedText = searchFrom > 0 || !missed;
  return showedText ? found.flatMap((part) => withinFile(part, lines.length) ?? []) : [];
}
