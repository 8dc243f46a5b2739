import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { patchWrites } from '../../shell/patch/patch-writes.js';
import { commitAll, git, numberedLines, scratchFolder, writeFiles } from '../support/files.js';

/** Each target's resulting text; null for a deletion. */
function outcome(patch, files = {}, strip = undefined) {
  const root = scratchFolder(files);
  const entry = (write) => [write.path.slice(root.length + 1), write.change === 'delete' ? null : resultingText(write)];
  return Object.fromEntries(patchWrites(patch, root, strip).map(entry));
}

const envelope = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`;

describe('envelopes', () => {
  const several = envelope(
    '*** Update File: a.ts\n@@\n-one\n+1\n two\n*** Add File: my new.ts\n+x\n+\n*** Delete File: b.ts',
  );

  test.each([
    ['LF', several],
    ['CRLF and a BOM', `\uFEFF${several.replaceAll('\n', '\r\n')}`],
  ])('several files with %s', (_, patch) => {
    expect(outcome(patch, { 'a.ts': 'one\r\ntwo\r\n' })).toEqual({
      'a.ts': '1\ntwo\n',
      'my new.ts': 'x\n\n',
      'b.ts': null,
    });
  });

  test.each([
    ['an anchor', '@@ function b\n-x\n+y', 'function a\nx\nfunction b\nx\n', 'function a\nx\nfunction b\ny\n'],
    ['hunks in order', '@@\n-m\n+n\n@@\n-x\n+y', 'x\nm\nx\n', 'x\nn\ny\n'],
    ['the end of the file', '@@\n-x\n+y\n*** End of File', 'x\nx\n', 'x\ny\n'],
    ['whole lines only', '-x\n+y', 'max\nx', 'max\ny\n'],
    ['an addition without context', '@@\n+y', 'x\n', 'x\ny\n'],
    ['other indentation', '@@\n-x\n+y', '  x\n', 'y\n'],
    ['a bare empty context line', '@@\n a\n\n-b\n+c', 'a\n\nb\n', 'a\n\nc\n'],
    ['a hunk that does not fit', '@@\n-q\n+y', 'x\n', undefined],
  ])('an update with %s', (_, hunks, before, after) => {
    expect(outcome(envelope(`*** Update File: a\n${hunks}`), { a: before })).toEqual({ a: after });
  });

  test('a move is a deletion and a write with its source', () => {
    const patch = envelope('*** Update File: a\n*** Move to: b\n@@\n-x\n+y');
    expect(outcome(patch, { a: 'x\n' })).toEqual({ a: null, b: 'y\n' });
    expect(patchWrites(patch, '/nowhere')[1]).toMatchObject({ path: '/nowhere/b', source: '/nowhere/a' });
  });

  test('a second section sees the first', () => {
    expect(outcome(envelope('*** Add File: a\n+x\n*** Update File: a\n@@\n x\n+y'))).toEqual({ a: 'x\ny\n' });
  });

  test('a marker in added text is text', () => {
    expect(outcome(envelope('*** Add File: a\n+*** Delete File: b'))).toEqual({ a: '*** Delete File: b\n' });
  });
});

describe('diffs', () => {
  test('what git prints gives the files that git saw', () => {
    const before = {
      'gone.ts': 'x\n',
      'old name.ts': numberedLines(30),
      'правила.md': 'a\n-- b\n',
      same: 'x\n'.repeat(20),
      open: 'a\nb',
    };
    const changed = {
      'правила.md': 'a\n++ c\n',
      same: `${'x\n'.repeat(20)}y`,
      open: 'a\nb\n',
      'an empty file': '',
      'src/new.ts': 'n\n',
    };
    const root = commitAll(scratchFolder(before));
    rmSync(`${root}/gone.ts`);
    renameSync(`${root}/old name.ts`, `${root}/new name.ts`);
    git(writeFiles(root, changed), 'add', '-A');
    const expected = { ...changed, 'gone.ts': null, 'old name.ts': null, 'new name.ts': numberedLines(30) };
    expect(outcome(git(root, 'diff', '--cached'), before)).toEqual(expected);
    expect(outcome(git(root, 'diff', '--cached', '-U0', '--no-prefix'), before, 0)).toEqual(expected);
  });

  test.each([
    [0, 'x/y/a'],
    [1, 'y/a'],
    [Infinity, 'a'],
  ])('-p%s', (strip, name) => {
    expect(outcome('--- /dev/null\n+++ x/y/a\t2026-01-01\n@@ -0,0 +1 @@\n+n\n', {}, strip)).toEqual({ [name]: 'n\n' });
  });

  test('a backup name is no rename', () => {
    expect(outcome('--- a.ts.orig\n+++ a.ts\n@@ -1 +1 @@\n-x\n+y\n', { 'a.ts': 'x\n' })).toEqual({ 'a.ts': 'y\n' });
  });

  test('a miscounted hunk does not hide the next file', () => {
    const patch = '--- a/a\n+++ b/a\n@@ -1,9 +1,9 @@\n-x\n+y\n--- a/b\n+++ b/b\n@@\n-x\n+z\n';
    expect(outcome(patch, { a: 'x\n', b: 'x\n' })).toEqual({ a: 'y\n', b: 'z\n' });
  });

  test('a binary change has no known result', () => {
    expect(outcome('diff --git a/i.png b/i.png\nGIT binary patch\nliteral 1\n', { 'i.png': 'x' })).toEqual({
      'i.png': undefined,
    });
  });

  test('other text has no writes', () => expect(patchWrites('hello\n@@\n+x', '/p')).toEqual([]));
});
