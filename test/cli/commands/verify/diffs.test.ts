import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { badIndex, changeProject, COPY, INDEX_RULE, ORIGINAL, REWRITE } from '../../../support/changes.js';
import { commitAll, git, scratchFolder } from '../../../support/files.js';
import { projectAt } from '../../../support/project.js';
import { verify } from './support.js';

const POLICY = { 'preflight.config.json': { gates: { content: { rules: [INDEX_RULE] } } } };

test('each way of comparing sees its own part, and old debt is no finding', () => {
  const project = changeProject();
  git(project.root, 'branch', 'base');
  expect(verify(project)).toMatchObject({ v: 1, status: 0, findings: [], files: 0 });
  project.write({ 'db/committed.sql': badIndex('a') });
  commitAll(project.root);
  project.write({ 'db/staged.sql': `SELECT 1;\r\n${badIndex('b')}` });
  git(project.root, 'add', '-A');
  project.write({
    'db/staged.sql': 'SELECT 1;\n',
    'db/새 file.sql': badIndex('c'),
    'db/old.sql': `SELECT 2;\n${badIndex('old')}`,
  });
  expect(verify(project)).toMatchObject({ status: 1, places: ['error content db/새 file.sql:1'] });
  expect(verify(project, '--staged').places).toEqual(['error content db/staged.sql:2']);
  expect(verify(project, '--base', 'base').places).toEqual([
    'error content db/committed.sql:1',
    'error content db/새 file.sql:1',
  ]);
});

test('what the base has gained since the branch left it is not compared', () => {
  const project = changeProject();
  git(project.root, 'checkout', '-q', '-b', 'base');
  project.write({ 'db/old.sql': 'SELECT 1;\n' });
  commitAll(project.root);
  git(project.root, 'checkout', '-q', '-');
  expect(verify(project, '--base', 'base')).toMatchObject({ status: 0, files: 0 });
});

test('a guess is always a warning, a copy is named once, and a waiver is listed', () => {
  const project = changeProject({ gates: { reuse: {}, duplicates: { mode: 'deny' } } });
  project.write({ 'src/wall.ts': REWRITE });
  expect(verify(project)).toMatchObject({ status: 0, places: ['warning reuse src/wall.ts:1'] });
  expect(verify(project, '--strict').status).toBe(1);
  project.write({ 'src/wall.ts': `\n${COPY}` });
  expect(verify(project)).toMatchObject({ status: 1, places: ['error duplicates src/wall.ts:2'] });
  project.write({ 'src/wall.ts': `// preflight-ignore duplicates, reuse: it ships alone\n${COPY}` });
  const { status, findings, waivers } = verify(project, '--strict');
  expect([status, findings, waivers.map(({ gate }) => gate).sort()]).toEqual([0, [], ['duplicates', 'reuse']]);
  expect(waivers[0].message).toContain('it ships alone');
});

test('a renamed file keeps its debts, and answers for what is new in it', () => {
  const frontmatter = { rules: [{ paths: ['docs/*.md'], require: ['title'] }] };
  const project = changeProject({ gates: { frontmatter, duplicates: {} } });
  git(project.root, 'mv', 'docs/rules.md', 'docs/renamed.md');
  for (const file of ['db/old.sql', 'src/geometry.ts']) rmSync(project.path(file));
  project.write({ 'db/new.sql': `${badIndex('old')}SELECT 1;\n${badIndex('a')}`, 'src/shapes.ts': ORIGINAL + COPY });
  expect(verify(project).places).toEqual(['error content db/new.sql:3', 'warning duplicates src/shapes.ts:9']);
});

test('before the first commit, in a folder of a repository, and in a worktree', () => {
  const root = scratchFolder({
    'app/preflight.config.json': POLICY['preflight.config.json'],
    'app/a.sql': badIndex('a'),
    'b.sql': badIndex('b'),
  });
  git(root, 'init', '-q');
  const app = projectAt(`${root}/app`);
  expect(verify(app)).toMatchObject({ project: 'app', places: ['error content a.sql:1'] });
  expect(app.cli(['verify', '--format', 'github']).stdout).toContain('::error file=app/a.sql,line=1');
  commitAll(root);
  git(root, 'worktree', 'add', '-q', 'app/tree');
  const tree = projectAt(`${root}/app/tree/app`);
  tree.write({ 'c.sql': badIndex('c') });
  expect([verify(tree).places, verify(app).places]).toEqual([['error content c.sql:1'], []]);
});

test('inside a submodule, and a note where its commits are missing', () => {
  const project = changeProject();
  git(
    project.root,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    commitAll(scratchFolder({ 'a.sql': badIndex('a') })),
    'lib',
  );
  expect(verify(project).places).toEqual([]);
  commitAll(project.root);
  project.write({ 'lib/b.sql': badIndex('b') });
  expect(verify(project).places).toEqual(['error content lib/b.sql:1']);
  commitAll(project.path('lib'));
  commitAll(project.root);
  expect(verify(project, '--base', 'HEAD~').places).toEqual(['error content lib/b.sql:1']);
  git(project.root, 'submodule', 'deinit', '-q', 'lib');
  expect(verify(project, '--base', 'HEAD~').notes).toEqual([expect.stringContaining('git submodule update')]);
});

test('only the faults that the change brings to the hub are findings', () => {
  const hub = '# Hub\n\n## C1. Geometry\nReuse: src/geometry.ts :: distanceToSegment\n\n## C2. Gone\nPaths: gone/**\n';
  const project = changeProject({ gates: { 'preflight-sheet': {} }, files: { 'PRODUCT_TOOLS_AGENT_HUB.md': hub } });
  project.write({ 'src/geometry.ts': COPY });
  expect(verify(project)).toMatchObject({
    status: 1,
    places: ['error hub PRODUCT_TOOLS_AGENT_HUB.md:4'],
    notes: [expect.stringContaining('1 older fault')],
  });
});

test('a check that fails or gives up is a finding', () => {
  const broken =
    "module.exports = { id: 'broken', kind: 'prohibition', traits: { judgesChanges: true }, before() { throw new Error('oops'); } };";
  const config = { plugins: ['broken.cjs'], gates: { content: { rules: [{ forbid: '^(a+)+$' }] } } };
  const project = changeProject({ config, files: { 'broken.cjs': broken } });
  project.write({ 'a.txt': `${'a'.repeat(80)}!` });
  expect(verify(project).findings).toMatchObject([
    { gate: 'content', level: 'warning', message: expect.stringContaining('/^(a+)+$/') },
    { gate: 'broken', level: 'error', message: expect.stringContaining('oops') },
  ]);
});

test('--history judges each commit in the project as it was then, and leaves no trace', () => {
  const project = changeProject({ gates: { duplicates: {} }, files: { 'db/old.sql': '' } });
  const steps = [{ 'src/wall.ts': COPY }, { 'db/a.sql': badIndex('a') }, { 'db/a.sql': '', 'src/wall.ts': '' }];
  const ids = steps.map((files) => (project.write(files), git(commitAll(project.root), 'rev-parse', 'HEAD').trim()));
  project.write({ 'db/uncommitted.sql': badIndex('u') });
  const before = git(project.root, 'status', '--short');
  const { findings, commits, status } = verify(project, '--history', '100');
  expect([status, commits.length, git(project.root, 'status', '--short')]).toEqual([1, 4, before]);
  expect(findings).toMatchObject([
    { commit: ids[1], file: 'db/a.sql' },
    { commit: ids[0], file: 'src/wall.ts' },
  ]);
  expect(verify(project, '--history', '1')).toMatchObject({ status: 0, findings: [] });
  expect(project.cli(['verify', '--history', '2']).stdout).toContain(`${ids[1].slice(0, 9)} test\nerror db/a.sql:1`);
});

test('--history goes on where the repository lacks the content of a file', () => {
  const project = changeProject({ gates: { duplicates: {} }, files: { 'film.mp4': 'x', 'db/old.sql': '' } });
  project.write({ 'src/wall.ts': COPY });
  commitAll(project.root);
  const id = git(project.root, 'rev-parse', 'HEAD:film.mp4').trim();
  rmSync(project.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));
  expect(verify(project, '--history', '2')).toMatchObject({
    places: ['warning duplicates src/wall.ts:1'],
    notes: [expect.stringContaining('film.mp4')],
  });
});

test('a shallow clone and an unknown ref get their fix', () => {
  const project = changeProject();
  git(project.root, 'branch', 'base');
  commitAll(project.root);
  const clone = projectAt(scratchFolder());
  git(clone.root, 'clone', '-q', '--depth=1', '--no-single-branch', `file://${project.root}`, '.');
  const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });
  expect(verify(clone, '--base', 'HEAD~1')).toMatchObject(refusal('git fetch --unshallow'));
  expect(verify(clone, '--base', 'origin/base')).toMatchObject(refusal('fetch-depth: 0'));
  expect(verify(clone, '--base', 'base')).toMatchObject(refusal('--base origin/base'));
  expect(verify(project, '--base', 'nope')).toMatchObject(refusal('git fetch origin nope'));
  expect(verify(project, '--base=--all')).toMatchObject(refusal('is no commit'));
  expect(verify(clone, '--history', '5')).toMatchObject({
    status: 0,
    files: 0,
    notes: [expect.stringContaining('shallow')],
  });
});

test.each([
  [['--staged', '--base', 'x'], 'only one of'],
  [['--history', '0'], 'whole number'],
  [['--format', 'xml'], 'text, json, sarif, github, markdown'],
  [[], 'no git repository'],
])('wrong use: %j', (args, text) => {
  const { status, stderr } = projectAt(scratchFolder(POLICY)).cli(['verify', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(text)]);
});
