// What each gate makes of a change that is already on disk.
import { expect, test } from 'vitest';
import { defineGate, deny } from '../../api/index.js';
import { testGate } from '../../api/testing.js';
import frontmatter from '../../gates/frontmatter.js';
import readOnly from '../../gates/read-only.js';
import redirect from '../../gates/redirect.js';

const page = (...fields) => `---\n${fields.map((name) => `${name}: x\n`).join('')}---\n# Title\n\nSome text.\n`;

testGate(frontmatter, {
  test,
  options: { rules: [{ paths: ['docs/*.md'], require: ['title', 'owner'] }] },
  files: { 'docs/half.md': page('title'), 'docs/bare.md': 'Bare.\n', 'drafts/a.md': 'Draft.\n' },
  pass: [
    { change: { 'docs/half.md': `${page('title')}More.\n`, 'docs/bare.md': page('owner') } },
    { change: { 'docs/half.md': null, 'docs/renamed.md': `${page('title')}More.\n` } },
    { change: { 'docs/new.md': page('title', 'owner') } },
  ],
  deny: [
    { change: { 'docs/half.md': page('owner') }, says: 'title is missing', reason: 'deny-frontmatter' },
    { change: { 'docs/new.md': 'New.\n' }, says: 'docs/new.md:1: This file has no frontmatter' },
    { name: 'a file that moves under the rule', change: { 'drafts/a.md': null, 'docs/a.md': 'Draft.\n' } },
  ],
});

testGate(readOnly, {
  test,
  options: { paths: ['vendor/**'], instead: 'Patch it upstream.' },
  files: { 'vendor/a.js': 'a\n', 'vendor/logo.png': '\0a' },
  pass: [{ change: { 'src/a.js': 'a\n' } }, { name: 'only the line ends', change: { 'vendor/a.js': 'a\r\n' } }],
  deny: [
    { change: { 'vendor/logo.png': '\0b' }, says: ['vendor/logo.png: This file was changed', 'Patch it upstream.'] },
    {
      change: { 'vendor/a.js': null, 'vendor/b.js': 'a\n' },
      says: ['a.js: This file was removed', 'b.js: This file was added'],
    },
  ],
});

testGate(redirect, {
  test,
  options: { rules: [{ from: 'copy', to: 'source' }] },
  files: { 'copy/a.md': 'old\n', 'source/a.md': 'new\n' },
  pass: [
    { name: 'a copy brought up to date', change: { 'copy/a.md': 'new\n' } },
    { change: { 'copy/a.md': 'built\n', 'source/a.md': 'newer\n' } },
    { change: { 'copy/a.md': null, 'source/a.md': null } },
  ],
  deny: [
    { change: { 'copy/a.md': 'edited\n' }, says: 'copy of source/a.md', reason: 'deny-redirect' },
    { change: { 'copy/a.md': null }, says: 'Put it back' },
  ],
});

const growing = {
  id: 'no-shrinking',
  kind: 'prohibition',
  description: 'Denies a shorter file.',
  before: ({ writes }) =>
    writes.some(({ previous, content }) => content.length < previous.length) ? deny('It shrank.') : undefined,
};

testGate(defineGate({ ...growing, traits: { judgesChanges: true } }), {
  test,
  files: { 'a.txt': 'long\n', 'b.txt': 'long\n' },
  pass: [{ change: { 'a.txt': 'longer\n' } }],
  deny: [{ change: { 'a.txt': 'longer\n', 'b.txt': '\n' }, says: /^- b.txt: It shrank.$/ }],
  warn: [{ change: { 'b.txt': '\n' }, options: { mode: 'warn' } }],
});

test('a change case for a gate that judges no change says so', async () => {
  let body;
  testGate(defineGate(growing), { test: (_, given) => (body = given), pass: [{ change: { 'a.txt': '' } }] });
  await expect(body()).rejects.toThrow('judgesChanges');
});
