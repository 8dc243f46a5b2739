import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineChanges } from '../../base/line-changes.js';
import { fuzzOptions } from '../support/fuzz.js';

const lines = fc.array(fc.constantFrom(...'aaabbcdefghij'), { maxLength: 30 });

test('the changes, applied to the old lines, give the new ones', () => {
  fc.assert(
    fc.property(lines, lines, (old, next) => {
      const result = [...old];
      for (const { from, to, newFrom, newTo } of lineChanges(old, next).reverse())
        result.splice(from, to - from, ...next.slice(newFrom, newTo));
      expect(result).toEqual(next);
    }),
    fuzzOptions(300),
  );
});

test('among distinct lines, only those that were replaced count as changed', () => {
  const old = Array.from({ length: 40 }, (_, at) => `line ${at}`);
  fc.assert(
    fc.property(fc.subarray(old), fc.nat(3), (replaced, count) => {
      const next = old.flatMap((line) => (replaced.includes(line) ? Array(count).fill('new') : line));
      expect(lineChanges(old, next).flatMap(({ from, to }) => old.slice(from, to))).toEqual(replaced);
    }),
    fuzzOptions(100),
  );
});
