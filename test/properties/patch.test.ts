import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { patchWrites } from '../../shell/patch/patch-writes.js';
import { scratchFolder, writeFiles } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';

const root = scratchFolder();
const line = fc.constantFrom(
  'a',
  'b',
  '',
  ' a',
  '-- x',
  '++ y',
  '@@ -1 +1 @@',
  '\\ z',
  '*** End Patch',
  '*** Delete File: f',
  'é',
);
const lines = fc.array(line, { maxLength: 12, size: 'max' });
const text = fc.tuple(lines, fc.constantFrom('\n', '')).map(([all, end]) => all.join('\n') + end);
const ended = (all, mark = '') => all.map((each) => `${mark}${each}\n`).join('');

test("git's diff of two texts turns the first into the second", () => {
  const check = (before, after, context) => {
    fc.pre(before !== after);
    writeFiles(root, { 'a/f': before, 'b/f': after });
    const { stdout } = spawnSync('git', ['diff', '--no-index', '--no-prefix', `-U${context}`, 'a/f', 'b/f'], {
      cwd: root,
      encoding: 'utf8',
    });
    expect(patchWrites(stdout, `${root}/a`).map((write) => [write.path, resultingText(write)])).toEqual([
      [`${root}/a/f`, after],
    ]);
  };
  fc.assert(fc.property(text, text, fc.nat(3), check), fuzzOptions(80));
});

test('an envelope gives the text that it describes', () => {
  const check = (head, removed, added, tail) => {
    writeFiles(root, { f: ended([...head, ...removed, ...tail]) });
    const update = `*** Update File: f\n@@\n${ended(head, ' ')}${ended(removed, '-')}${ended(added, '+')}${ended(tail, ' ')}`;
    const writes = patchWrites(`*** Begin Patch\n${update}*** Add File: g\n${ended(added, '+')}*** End Patch`, root);
    expect(writes.map(resultingText)).toEqual([ended([...head, ...added, ...tail]), ended(added)]);
  };
  fc.assert(fc.property(lines, lines, lines, lines, check), fuzzOptions());
});

test('any text gives absolute paths, never an exception', () => {
  const marker = fc.constantFrom(
    '*** Begin Patch',
    '*** Update File: ',
    '*** Move to: ',
    'diff --git ',
    '--- ',
    '+++ ',
    '@@ -9,2 +0 @@',
    'rename to ',
    '+',
    '-',
    '',
  );
  const patch = fc
    .array(fc.tuple(marker, fc.string({ maxLength: 5 })))
    .map((all) => all.map((pair) => pair.join('')).join('\n'));
  fc.assert(
    fc.property(patch, (body) => patchWrites(body, root).every(({ path }) => path.startsWith('/'))),
    fuzzOptions(1000),
  );
});
