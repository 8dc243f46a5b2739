import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { doctor } from '../../support/doctor.js';
import { createProject } from '../../support/project.js';
import { ownTexts, TEXT, withFrontmatter } from '../../support/rules.js';

const project = createProject({
  git: true,
  hosts: ['claude'],
  config: { paths: ['src/**'], gates: { 'required-reads': { files: ['CLAUDE.md'], always: true, maxBytes: 1000 } } },
  files: ownTexts({
    'AGENTS.md': TEXT,
    'CLAUDE.md': '@AGENTS.md',
    'GEMINI.md': `${TEXT} @gone.md`,
    '.cursorrules': TEXT,
    '.claude/rules/ts.md': withFrontmatter('paths: ["**/*.ts"]', 'Strict.'),
    '.claude/rules/old.md': withFrontmatter('paths: ["legacy/**"]'),
    '.claude/rules/docs.md': withFrontmatter('paths: ["docs/**"]'),
    '.cursor/rules/ts.mdc': withFrontmatter('globs: *.ts', 'Strict.'),
    '.cursor/rules/manual.mdc': withFrontmatter('globs: src/**', 'Long. '.repeat(500)),
    '.cursor/rules/release\u001b[2J.mdc': withFrontmatter('description: Releases'),
    '.cursor/rules/style.md': TEXT,
    'src/AGENTS.md': TEXT,
    'src/AGENTS.override.md': TEXT,
  }),
});
const json = (...args) => JSON.parse(project.cli(['rules', '--json', ...args]).stdout);
const byFile = (entries, key) => Object.fromEntries(entries.map((entry) => [entry.file, entry[key]]));

test('for a file, it lists what the hook asks for, and why every other rule is not', () => {
  const { asked, notAsked } = json('src/new.ts');
  const demanded = agentOf(project)
    .write('src/new.ts')
    .reason.match(/(?<=^- )\S+/gm);
  expect(asked.map(({ file }) => file)).toEqual(demanded);
  expect(byFile([...asked, ...notAsked], 'code')).toEqual({
    'AGENTS.md': 'named',
    'src/AGENTS.override.md': 'scope',
    '.claude/rules/ts.md': 'scope',
    'GEMINI.md': 'always',
    '.cursor/rules/manual.mdc': 'size',
    '.cursorrules': 'count',
    '.cursor/rules/ts.mdc': 'copy',
    'CLAUDE.md': 'pointer',
    'src/AGENTS.md': 'passed-over',
    '.cursor/rules/release\u001b[2J.mdc': 'passed-over',
    '.cursor/rules/style.md': 'passed-over',
    '.claude/rules/old.md': 'other-files',
    '.claude/rules/docs.md': 'other-files',
  });
  const { stdout } = project.cli(['rules', 'new.ts'], { cwd: project.path('src') });
  expect(stdout).toMatch(/^A write to src\/new\.ts asks for 4 files[^]*manual\.mdc .*"maxBytes"/);
});

test('alone, it lists every rule with its scope, and those that are never asked for', () => {
  const { rules } = json();
  expect(byFile(rules, 'scope')).toMatchObject({
    'AGENTS.md': 'always',
    'src/AGENTS.md': 'src/**',
    '.cursor/rules/ts.mdc': '*.ts',
  });
  expect(
    byFile(
      rules.filter(({ neverAsked }) => neverAsked),
      'neverAsked',
    ),
  ).toEqual({
    '.claude/rules/docs.md': expect.stringContaining('none of the guarded'),
    '.claude/rules/old.md': expect.stringContaining('matches no file'),
    '.cursor/rules/manual.mdc': expect.stringContaining('over "maxBytes"'),
    '.cursor/rules/release\u001b[2J.mdc': expect.stringContaining('on request'),
    '.cursor/rules/style.md': expect.stringContaining('ending'),
    'src/AGENTS.md': 'src/AGENTS.override.md replaces it',
  });
  const { stdout } = project.cli(['rules']);
  expect(stdout).toContain('GEMINI.md imports gone.md, which does not exist.');
  expect(stdout).toMatch(/\.cursorrules is left out/);
  expect(stdout).not.toContain('\u001b');
});

test('a file that is not guarded asks for nothing, and one outside or a folder is refused', () => {
  expect(json('docs/new.md')).toMatchObject({ guarded: false, asked: [] });
  expect(project.cli(['rules', 'docs/new.md']).stdout).toContain('not one of the guarded');
  expect(project.cli(['rules', '../x.ts'])).toMatchObject({ status: 2, stderr: expect.stringContaining('outside') });
  expect(project.cli(['rules', 'src'])).toMatchObject({ status: 2, stderr: expect.stringContaining('folder') });
});

test('doctor names the same files, and does not fail for them', () => {
  const { status, text } = doctor(project);
  expect(status).toBe(0);
  expect(text('reads-over-budget')).toContain('.cursor/rules/manual.mdc');
  expect(text('reads-dropped')).toContain('.cursorrules');
  expect(text('rule-broken')).toContain('gone.md');
  expect(text('rule-matches-nothing')).toMatch(/old\.md .*legacy\/\*\*/);
  for (const file of ['docs.md', 'style.md', 'src/AGENTS.md']) expect(text('rule-never-asked')).toContain(file);
});

test('a rule that always applies, but always loses its place, is never asked for', () => {
  const files = ownTexts(Object.fromEntries([...'abcde'].map((name) => [`.claude/rules/${name}.md`, TEXT])));
  const crowded = createProject({ hosts: [], config: { gates: { 'required-reads': { always: true } } }, files });
  expect(crowded.cli(['rules']).stdout.match(/\S+ is never asked for.*/g)).toEqual([
    '.claude/rules/e.md is never asked for: others rank above it, and only 4 files are asked for at once.',
  ]);
});

test('a file in a project of its own is explained by that policy', () => {
  const config = { paths: ['**'], gates: { 'required-reads': { files: ['OWN.md'] } } };
  const outer = createProject({ hosts: [], files: { 'inner/preflight.config.json': config, 'inner/OWN.md': 'x' } });
  expect(outer.cli(['rules', 'inner/a.ts']).stdout).toMatch(/^A write to a\.ts asks for 1 file[^]*OWN\.md/);
});
