import { readFileSync, rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import memoryIndex from '../../gates/memory-index.js';
import { agentOf } from '../support/agent.js';
import { scratchFolder } from '../support/files.js';
import { createProject } from '../support/project.js';

const INDEX = 'memory/MEMORY.md';
const note = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nBody\n`;
const entries = (text) => text.split(/\r?\n/).filter((line) => line.startsWith('- '));

function setUp(files, dir = 'memory', env = {}) {
  const project = createProject({ config: { version: 1, gates: { 'memory-index': { dir } } }, files, env });
  return { project, start: () => agentOf(project).start() };
}

testGate(memoryIndex, { test, options: { dir: 'memory' }, pass: [{ write: INDEX }, { write: 'memory/a.md' }] });

test('lists each note, follows changes, and leaves an index that is current alone', () => {
  const { project, start } = setUp({
    'memory/b.md': note('B', '둘째'),
    'memory/team/my (a).md': note('"[A]"', '|\n  two\n  lines'),
    'memory/x.txt': '',
  });
  expect(start().context).toBeUndefined();
  expect(entries(project.read(INDEX))).toEqual(['- [B](b.md) — 둘째', '- [\\[A\\]](team/my%20%28a%29.md) — two lines']);
  const { ino, mtimeMs } = statSync(project.path(INDEX));
  start();
  expect(statSync(project.path(INDEX))).toMatchObject({ ino, mtimeMs });
  project.write({ 'memory/b.md': note('B', 'changed') });
  rmSync(project.path('memory/team'), { recursive: true });
  start();
  expect(entries(project.read(INDEX))).toEqual(['- [B](b.md) — changed']);
});

test("keeps other people's text, an edited entry, the BOM and the line ends", () => {
  const { project, start } = setUp({
    [INDEX]: '\uFEFF# Mine\r\nKeep this',
    'memory/a.md': note('A', 'one'),
    'memory/b.md': note('B', 'two'),
  });
  start();
  project.write({ [INDEX]: `${project.read(INDEX).replace('— one', '— one, by hand')}Footer\r\n` });
  rmSync(project.path('memory/a.md'));
  start();
  expect(project.read(INDEX).replace(/<!--.*-->/, 'MARK')).toBe(
    '\uFEFF# Mine\r\nKeep this\r\n\r\nMARK\r\n- [A](a.md) — one, by hand\r\n- [B](b.md) — two\r\nFooter\r\n',
  );
});

test('entries that people have put under their headings stay there, and follow their notes', () => {
  const notes = Object.fromEntries([...'abcd'].map((name) => [`memory/${name}.md`, note(name, 'one')]));
  const { project, start } = setUp(notes);
  start();
  const [marker, a, b, c, d] = project.read(INDEX).split('\n');
  const sorted = `# Top\n${d}\n${marker}\n${b}\n\n## Build\n${c}\n- Mine\n  ${a}`;
  project.write({ [INDEX]: sorted });
  start();
  expect(project.read(INDEX)).toBe(sorted);

  project.write({ 'memory/a.md': note('New', 'two'), 'memory/d.md': note('d', 'two'), 'memory/0.md': note('0', 'x') });
  rmSync(project.path('memory/c.md'));
  start();
  expect(project.read(INDEX).replace(/<!--.*-->/, 'MARK')).toBe(
    `# Top\n- [d](d.md) — two\nMARK\n- [0](0.md) — x\n${b}\n\n## Build\n- Mine\n  - [New](a.md) — two`,
  );
});

test('a bad note is reported and still listed', () => {
  const { project, start } = setUp({
    'memory/a.md': note('A', 'x: y'),
    'memory/b.md': 'Plain',
    'memory/c.md': Buffer.from([0xff, 0xfe]),
  });
  expect(start().context).toMatch(/a\.md .*not valid YAML.*\n.*b\.md has no frontmatter.*\n.*c\.md is not UTF-8/);
  expect(entries(project.read(INDEX))).toEqual(['- [a](a.md)', '- [b](b.md)', '- [c](c.md)']);
});

test('an index that is not UTF-8 is left as it is', () => {
  const bytes = Buffer.from('# Память', 'utf16le');
  const { project, start } = setUp({ [INDEX]: bytes, 'memory/a.md': note('A', 'one') });
  expect(start().notice).toContain('not UTF-8');
  expect(readFileSync(project.path(INDEX))).toEqual(bytes);
});

test('`dir` may be under ~, and one that is missing is not made', () => {
  const HOME = scratchFolder({ 'memory/a.md': note('A', 'one') });
  setUp({}, '~/memory/', { HOME }).start();
  expect(entries(readFileSync(`${HOME}/${INDEX}`, 'utf8'))).toEqual(['- [A](a.md) — one']);
  const { project, start } = setUp({});
  expect([start().notice, project.has('memory')]).toEqual([undefined, false]);
});
