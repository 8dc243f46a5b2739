import { keptLines } from './line-diff.js';

/** Old lines `from` to `to` gave way to new lines `newFrom` to `newTo`. Lines count from 0, and the ends are not included. */
export interface LineChange {
  from: number;
  to: number;
  newFrom: number;
  newTo: number;
}

/** Without the newlines. A last line that lacks one counts. */
export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

/** The stretches between the lines that were kept, in order. */
export function lineChanges(old: string[], next: string[]): LineChange[] {
  const changes: LineChange[] = [];
  let from = 0;
  let newFrom = 0;
  [...keptLines(old, next), old.length].forEach((to, newTo) => {
    if (to < 0) return;
    if (from < to || newFrom < newTo) changes.push({ from, to, newFrom, newTo });
    from = to + 1;
    newFrom = newTo + 1;
  });
  return changes;
}
