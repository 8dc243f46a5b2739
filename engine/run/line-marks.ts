import { lineChanges, linesOf } from '../../base/line-changes.js';
import type { LineRange } from '../contract/actions.js';
import { covers } from '../contract/line-ranges.js';

const PRINT_LENGTH = 3;
const PRINT_VALUES = 36 ** PRINT_LENGTH;

/** What one agent knows of one version of a file. */
export interface LineMarks {
  /** A short fingerprint of each line, by which the lines are found again after a change. */
  prints: string;
  seen: LineRange[];
  /** The lines that it wrote itself. */
  own: LineRange[];
}

export type Author = 'agent' | 'formatter' | 'other';

function printOf(line: string): string {
  let hash = 0;
  for (let at = 0; at < line.length; at++) hash = Math.imul(hash ^ line.charCodeAt(at), 0x01000193);
  return ((hash >>> 0) % PRINT_VALUES).toString(36).padStart(PRINT_LENGTH, '0');
}

/** Indentation, the kind of quotes and a closing semicolon or comma don't count, since editors change those on saving. */
export const printsOf = (text: string): string =>
  linesOf(text.replace(/^[ \t]+|[;,](?=\r?$)/gm, '').replaceAll('"', "'"))
    .map(printOf)
    .join('');

const splitPrints = (prints: string): string[] => prints.match(new RegExp(`.{${PRINT_LENGTH}}`, 'g')) ?? [];

function flagsOf(ranges: LineRange[], count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (const { from, to } of ranges) flags.fill(1, from - 1, to);
  return flags;
}

function rangesOf(flags: Uint8Array): LineRange[] {
  const ranges: LineRange[] = [];
  for (let at = flags.indexOf(1); at >= 0;) {
    const end = flags.indexOf(0, at);
    ranges.push(end < 0 ? { from: at + 1 } : { from: at + 1, to: end });
    at = end < 0 ? end : flags.indexOf(1, end);
  }
  return ranges;
}

/** The marks after `author` changed the file. An unchanged line keeps its marks wherever it has moved. */
export function carryMarks(marks: LineMarks, prints: string, author: Author): LineMarks {
  if (prints === marks.prints) return marks;
  const [old, next] = [splitPrints(marks.prints), splitPrints(prints)];
  const changes = lineChanges(old, next);
  const carry = (ranges: LineRange[]): LineRange[] => {
    const [before, after] = [flagsOf(ranges, old.length), new Uint8Array(next.length)];
    let done = { to: 0, newTo: 0 };
    for (const change of changes) {
      const { from, to, newFrom, newTo } = change;
      after.set(before.subarray(done.to, from), done.newTo);
      if (author === 'agent') after.fill(1, newFrom, newTo);
      // A formatter splits and joins lines, so each new one takes after the old ones at its share of the way.
      const share = (to - from) / (newTo - newFrom);
      for (let at = 0; author === 'formatter' && at < newTo - newFrom; at++) {
        const first = Math.floor(from + at * share) + 1;
        const last = Math.max(first, Math.ceil(from + (at + 1) * share));
        after[newFrom + at] = Number(
          covers(ranges, first) || covers(ranges, last) || (share === 0 && covers(ranges, from)),
        );
      }
      done = change;
    }
    after.set(before.subarray(done.to), done.newTo);
    return rangesOf(after);
  };
  return { prints, seen: carry(marks.seen), own: carry(marks.own) };
}
