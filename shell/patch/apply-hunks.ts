import { joinLines } from '../values.js';
import type { Hunk } from './file-patch.js';

// Bounds the search in a file of many equal lines.
const MAX_COMPARISONS = 2_000_000;

/** Where the hunk starts, at or after `start`: the match nearest to its stated line, exact if possible. */
function locate(lines: string[], hunk: Hunk, start: number, budget: { left: number }): number | undefined {
  if (hunk.before.length === 0) return hunk.line ?? lines.length;
  const last = lines.length - hunk.before.length;
  const expected = Math.max(start, Math.min(last, hunk.atEnd ? last : (hunk.line ?? start)));
  for (const exact of [true, false]) {
    const same = (line: string, other?: string): boolean =>
      budget.left-- > 0 && (exact ? other === line : other?.trim() === line.trim());
    const matchesAt = (at: number): boolean => at >= start && hunk.before.every((line, i) => same(line, lines[at + i]));
    for (let distance = 0; distance <= last - start && budget.left > 0; distance++) {
      if (matchesAt(expected + distance)) return expected + distance;
      if (matchesAt(expected - distance)) return expected - distance;
    }
  }
  return undefined;
}

/** The patched text, or undefined if a hunk doesn't fit. */
export function applyHunks(text: string, hunks: Hunk[]): string | undefined {
  const lines = text.split(/\r?\n/);
  let terminated = lines.at(-1) === '';
  if (terminated) lines.pop();
  const budget = { left: MAX_COMPARISONS };
  let result = '';
  let done = 0;
  for (const hunk of hunks) {
    let start = done;
    for (const anchor of hunk.anchors ?? [])
      start = locate(lines, { before: [anchor], after: [] }, start, budget) ?? start;
    const at = locate(lines, hunk, start, budget);
    if (at === undefined) return undefined;
    result += joinLines(lines.slice(done, at)) + joinLines(hunk.after);
    done = at + hunk.before.length;
    // An envelope always leaves a final newline; a diff says so where it reaches the end.
    if (hunk.anchors || done >= lines.length) terminated = !hunk.unterminated;
  }
  result += joinLines(lines.slice(done));
  return terminated ? result : result.slice(0, -1);
}
