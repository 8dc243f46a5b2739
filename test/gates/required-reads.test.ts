import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/required-reads.js';
import { agentOf } from '../support/agent.js';
import { caseRows, playRow } from '../support/case-rows.js';
import { numberedLines } from '../support/files.js';
import { createProject } from '../support/project.js';

const readRules = { read: 'RULES.md' };
const scopedFiles = {
  'packages/a/AGENTS.md': 'a\n',
  'packages/b/AGENTS.md': 'b\n',
  '.cursor/rules/css.mdc': '---\nglobs: *.css\n---\nx\n',
};

testGate(gate, {
  test,
  options: { files: ['RULES.md', 'missing.md', 'empty.md'] },
  files: { 'RULES.md': numberedLines(40), 'empty.md': '' },
  pass: [
    { write: 'notes.md' },
    { read: 'src/a.ts' },
    { write: 'src/a.ts', after: [readRules] },
    {
      name: 'two overlapping shell ranges',
      write: 'src/a.ts',
      after: [{ run: 'head -25 RULES.md' }, { run: 'tail -n 20 RULES.md' }],
    },
    { name: 'a range past the end', write: 'src/a.ts', after: [{ run: "sed -n '1,400p' RULES.md" }] },
    {
      name: 'a copy of the required file was read',
      write: 'src/a.ts',
      files: { 'src/AGENTS.md': 'Tabs.\n', 'src/CLAUDE.md': 'Tabs.\r\n' },
      after: [readRules, { read: 'src/CLAUDE.md' }],
    },
    {
      name: 'a rule over maxBytes',
      write: 'src/a.ts',
      files: { 'src/AGENTS.md': 'x'.repeat(60_001) },
      after: [readRules],
    },
    { name: 'a rule that always applies', write: 'src/a.ts', files: { '.cursorrules': 'x' }, after: [readRules] },
    { name: 'an excluded path', write: 'src/gen/a.ts', config: { paths: ['src/**', '!src/gen/**'] } },
    { name: 'a dependency', write: 'packages/a/node_modules/x/index.js' },
    {
      name: 'scoped is off',
      write: 'packages/a/x.css',
      files: scopedFiles,
      options: { scoped: false },
      after: [readRules],
    },
    {
      name: 'a folder with nothing guarded in it',
      run: 'rm -r packages/a/docs',
      files: { 'packages/a/docs/x': '' },
      config: { paths: ['packages/*/src/**'] },
    },
  ],
  deny: [
    { write: 'src/a.ts', says: /:\n- RULES\.md$/, reason: 'deny-unread-rules' },
    { delete: 'src/a.ts' },
    {
      name: 'a partial read',
      write: 'src/a.ts',
      after: [{ read: { path: 'RULES.md', range: { from: 1, to: 39 } } }],
      says: 'lines 40-end',
    },
    {
      name: "two overrides' lists share the cap",
      run: 'touch src/x.ts packages/b/y.ts',
      files: Object.fromEntries([...'abcdef'].map((name) => [`${name}.md`, name])),
      options: { files: ['a.md', 'b.md', 'c.md'] },
      config: {
        overrides: [{ paths: ['packages/b'], gates: { 'required-reads': { files: ['d.md', 'e.md', 'f.md'] } } }],
      },
      says: ['a.md', 'b.md', 'd.md', 'e.md', /^(?![^]*[cf]\.md)/],
    },
    {
      name: 'empty files take none of the four places',
      write: 'src/a.ts',
      files: { 'a.md': '', 'b.md': '\ufeff \r\n', 'c.md': 'c', 'd.md': 'd', 'e.md': 'e', 'f.md': 'f', 'g.md': 'g' },
      options: { files: [...'abcdefg'].map((name) => `${name}.md`) },
      says: /:\n- c\.md\n- d\.md\n- e\.md\n- f\.md$/,
    },
    {
      name: "two overrides' lists share the budget",
      run: 'touch src/x.ts packages/b/y.ts',
      files: { 'src/AGENTS.md': 'a'.repeat(40_000), 'packages/b/AGENTS.md': 'b'.repeat(40_000) },
      config: { overrides: [{ paths: ['packages/b'], gates: { 'required-reads': { files: ['./RULES.md'] } } }] },
      says: ['src/AGENTS.md', /^(?![^]*b\/AGENTS)/],
    },
    {
      name: 'a rule that always applies, with `always`',
      write: 'src/a.ts',
      files: { '.cursorrules': 'x' },
      options: { always: true },
      says: /:\n- RULES\.md\n- \.cursorrules$/,
    },
    { name: 'a search is no read', write: 'src/a.ts', after: [{ run: 'grep line RULES.md' }] },
    {
      name: "the target's own rules",
      write: 'packages/a/x.css',
      files: scopedFiles,
      after: [readRules],
      says: /:\n- packages\/a\/AGENTS\.md\n- \.cursor\/rules\/css\.mdc$/,
    },
    {
      name: 'a folder above guarded files',
      run: 'rm -r packages/a',
      files: { 'packages/a/src/x.ts': '' },
      config: { paths: ['packages/*/src/**/*.ts'] },
    },
    {
      name: 'an override adds a list',
      write: 'packages/b/x.ts',
      files: { 'B.md': 'b' },
      says: /:\n- B\.md$/,
      config: { overrides: [{ paths: ['packages/b/**'], gates: { 'required-reads': { files: ['B.md'] } } }] },
    },
  ],
});

test('of 120 rule files, 4 are asked for, and reading them satisfies the gate', () => {
  const files = Object.fromEntries(
    Array.from({ length: 120 }, (_, i) => [
      `.cursor/rules/rule-${i + 100}.mdc`,
      `---\nalwaysApply: ${i === 77}\n---\nRule ${i}\n`,
    ]),
  );
  const agent = agentOf(
    createProject({ files, config: { gates: { 'required-reads': { files: ['.cursor/rules/*.mdc'] } } } }),
  );
  const named = (text) => text.match(/\S+\.mdc/g);
  const asked = named(agent.start().context);
  expect(asked).toEqual([177, 100, 101, 102].map((number) => `.cursor/rules/rule-${number}.mdc`));
  expect(named(agent.write('src/a.ts').reason)).toEqual(asked);
  for (const file of asked) agent.read(file);
  expect(agent.write('src/a.ts').denied).toBe(false);
});

test('a demanded file can be read whole, whatever read-guard and route say', () => {
  const gates = {
    'required-reads': { files: ['docs/rules.md'] },
    'read-guard': {},
    route: { commands: [], reads: [] },
  };
  const agent = agentOf(createProject({ config: { gates }, files: { 'docs/rules.md': numberedLines(1500) } }));
  expect(
    [agent.read('docs/rules.md'), agent.run('cat docs/rules.md'), agent.run('cat docs/rules.md src/a.ts')].map(
      ({ denied }) => denied,
    ),
  ).toEqual([false, false, true]);
});

test("a script's change is reported when this is the only closed gate", () => {
  const config = { gates: { 'required-reads': { files: ['docs/rules.md'] } } };
  const agent = agentOf(createProject({ config, files: { 'fix.sh': 'echo > src/new.ts' } }));
  agent.start();
  expect(agent.run('bash fix.sh').context).toMatch(/while a gate was closed: src\/new\.ts[^]*docs\/rules\.md/);
});

test.each(caseRows('rules'))('$kind, row %#', (row) => {
  const { verdict, reason } = playRow(row);
  expect(verdict).toBe(row.expected);
  expect(reason.match(/(?<=^- ).*/gm)).toEqual(Object.keys(row.files));
});
