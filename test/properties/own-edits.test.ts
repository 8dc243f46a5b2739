import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutOwnEdits } from '../../engine/changes/own-changes.js';
import { fuzzOptions } from '../support/fuzz.js';

const edit = fc.record({ isOwn: fc.boolean(), adds: fc.boolean(), place: fc.nat(20) });

test("taking out an agent's edits leaves the lines that others wrote and didn't remove", () => {
  const holds = fc.property(fc.array(edit, { maxLength: 20 }), (edits) => {
    let lines = ['first', 'second', 'last'];
    const expected = new Set(lines);
    const revisions = [{ text: lines.join('\n'), isOwn: false }];
    for (const [index, { isOwn, adds, place }] of edits.entries()) {
      const at = place % lines.length;
      if (!adds && lines[at] === 'last') continue;
      if (!isOwn && adds) expected.add(`line ${index}`);
      if (!isOwn && !adds) expected.delete(lines[at]);
      lines = adds ? lines.toSpliced(at, 0, `line ${index}`) : lines.toSpliced(at, 1);
      revisions.push({ text: lines.join('\n'), isOwn });
    }
    const result = withoutOwnEdits(revisions).split('\n');
    expect(result.toSorted()).toEqual([...expected].sort());
    expect(result.filter((line) => lines.includes(line))).toEqual(lines.filter((line) => expected.has(line)));
  });
  fc.assert(holds, fuzzOptions(500));
});
