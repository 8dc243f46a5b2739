import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeIndex } from '../../gates/memory-index/merge-index.js';
import { fuzzOptions } from '../support/fuzz.js';

const entries = fc
  .uniqueArray(fc.nat(8), { maxLength: 5 })
  .map((notes) => notes.map((note) => `- [note ${note}](${note}.md)`));
const addition = fc.record({
  at: fc.nat(),
  line: fc.constantFrom('# Mine', '- [mine](mine.md) — by hand', '- [note 1](1.md) edited', '<!-- a -->'),
});

test("whatever is added between rebuilds stays, in order, beside exactly today's entries", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.array(addition, { maxLength: 3 }), entries), { maxLength: 5 }), (rounds) => {
      let text = '';
      const isEntry = (line) => /^- \[note \d\]\(\d\.md\)$/.test(line);
      const foreign = () =>
        text.split('\n').filter((line) => line && !isEntry(line) && !line.includes('memory-index v1'));
      for (const [additions, today] of rounds) {
        for (const { at, line } of additions)
          text = text
            .split('\n')
            .toSpliced(at % (text.split('\n').length + 1), 0, line)
            .join('\n');
        const staying = text.split('\n').filter((line) => today.includes(line) || foreign().includes(line));
        const before = foreign();
        text = mergeIndex(text, today);
        expect([foreign(), text.split('\n').filter(isEntry).sort(), mergeIndex(text, today)]).toEqual([
          before,
          today.toSorted(),
          text,
        ]);
        expect(text.split('\n').filter((line) => staying.includes(line))).toEqual(staying);
      }
    }),
    fuzzOptions(),
  );
});
