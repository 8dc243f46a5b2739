import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extraLines } from '../../catalog/functions/changes/adds-function.js';
import { fuzzOptions } from '../support/fuzz.js';

const text = fc
  .array(fc.constantFrom('\n', '\n', 'a', ' b', 'c'.repeat(90), 'd'.repeat(255)), { maxLength: 30, size: 'max' })
  .map((parts) => parts.join(''));

test('skipping the common ends changes nothing in which lines are new', () => {
  const check = (head, added, removed, tail) => {
    const [after, before] = [added, removed].map((middle) => head + middle + tail);
    const left = after.split('\n').map((line) => line.trim());
    for (const line of before.split('\n')) if (left.includes(line.trim())) left.splice(left.indexOf(line.trim()), 1);
    expect(extraLines(after, before).toSorted()).toEqual(left.toSorted());
  };
  fc.assert(fc.property(text, text, text, text, check), fuzzOptions(500));
});
