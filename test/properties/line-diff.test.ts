import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptLines } from '../../base/line-diff.js';
import { fuzzOptions } from '../support/fuzz.js';

function longestCommon(a, b) {
  let row = Array(b.length + 1).fill(0);
  for (const line of a) {
    const next = [0];
    b.forEach((other, at) => next.push(line === other ? row[at] + 1 : Math.max(row[at + 1], next[at])));
    row = next;
  }
  return row[b.length];
}

test('the kept lines are equal, in order, and as many as can be', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '}', ''), { maxLength: 25 });
  const holds = fc.property(lines, lines, (before, after) => {
    const pairs = keptLines(before, after).flatMap((from, to) => (from < 0 ? [] : [[from, to]]));
    expect(pairs.every(([from, to], at) => before[from] === after[to] && from > (pairs[at - 1]?.[0] ?? -1))).toBe(true);
    expect(pairs.length).toBe(longestCommon(before, after));
  });
  fc.assert(holds, fuzzOptions(1000));
});
