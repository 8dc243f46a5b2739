import type { LineRange } from '../../engine/contract/actions.js';
import type { GateContext } from '../../engine/contract/gate.js';
import type { NextStep } from '../../engine/contract/verdict.js';
import { rangedCall } from './ranged-call.js';

// One read stays under what every host shows of one result.
const MAX_CHARACTERS = 16_000;
const LINE_NUMBER_WIDTH = 8;
/** Ranges that lie closer than this are one read. */
const MAX_GAP = 40;

export type RangedRead = Extract<NextStep, { kind: 'read' }> & { range: Required<LineRange> };

/** The fewest reads that show these ranges, which are in order, of a file that holds `lines`. */
export function readsOf(path: string, ranges: LineRange[], lines: string[]): RangedRead[] {
  const wanted: Required<LineRange>[] = [];
  for (const { from, to = lines.length } of ranges) {
    const last = wanted.at(-1);
    if (last && from - last.to <= MAX_GAP) last.to = Math.max(last.to, to);
    else wanted.push({ from, to });
  }
  const parts: Required<LineRange>[] = [];
  for (const { from, to } of wanted) {
    let size = Infinity;
    for (let line = from; line <= Math.min(to, lines.length); line++) {
      const length = (lines[line - 1] as string).length + LINE_NUMBER_WIDTH;
      if (size + length > MAX_CHARACTERS) size = 0;
      if (size === 0) parts.push({ from: line, to: line });
      (parts.at(-1) as LineRange).to = line;
      size += length;
    }
  }
  return parts.map((range) => ({ kind: 'read', path, range }));
}

/** As a call of the host's read tool, or of the shell if that is what the agent is using. */
export const readCall = (context: GateContext<unknown>, { path, range }: RangedRead): string =>
  rangedCall(context, { path, named: path, via: context.call.command ? 'shell' : 'tool' }, range.from, range.to);
