import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { doctor } from '../../support/doctor.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder } from '../../support/files.js';
import { createProject, projectAt, STANDARD_FILES } from '../../support/project.js';

const INDEX = '.preflight/state/cache/search-index.bin';
const sum = (name, list) =>
  `export function ${name}(${list}) {\n  let total = 0;\n  for (const item of ${list}) if (item.taxable) total += item.price * item.count;\n  return Math.round(total);\n}\n`;

test('index says what it covers, and needs no policy', () => {
  const project = projectAt(commitAll(scratchFolder(STANDARD_FILES)));
  expect(project.cli(['index'], { cwd: project.path('src') })).toMatchObject({
    status: 0,
    stderr: '',
    stdout: `${INDEX} covers 2 source files, 2 of them read just now.\n`,
  });
  expect(git(project.root, 'status', '--short')).toBe('');
  project.write({ 'src/new.ts': '' });
  expect(project.cli(['index']).stdout).toContain('3 source files, 1 of them read just now.');
  expect(JSON.parse(project.cli(['index', '--json']).stdout)).toEqual({
    file: INDEX,
    indexed: 3,
    read: 0,
    changed: 0,
    bytes: readFileSync(project.path(INDEX)).length,
  });
});

test('index names the cause when it cannot work', () => {
  const blocked = createProject({ git: true, files: { '.preflight/state/cache': 'a file' } }).cli(['index']);
  expect(blocked).toMatchObject({ status: 1, stderr: expect.stringContaining(`${INDEX} can't be written`) });
});

test('runs side by side leave one whole index', async () => {
  const project = createProject({ git: true });
  const run = () => promisify(execFile)('node', [`${PACKAGE_ROOT}/dist/preflight.cjs`, 'index'], { cwd: project.root });
  await Promise.all([run(), run(), run(), run()]);
  expect(readdirSync(project.path('.preflight/state/cache')).toSorted()).toEqual(['.gitignore', 'search-index.bin']);
  expect(JSON.parse(project.cli(['index', '--json']).stdout)).toMatchObject({ indexed: 3, read: 0 });
});

test('find, a hint and a duplicate warning come from the index, which no hook writes', () => {
  const project = createProject({
    config: { version: 1, stateDir: '.cursor/hooks/.state', gates: { 'preflight-sheet': {}, duplicates: {} } },
    files: { 'src/orders.ts': sum('orderTotal', 'items') },
    git: true,
  });
  const { file } = JSON.parse(project.cli(['index', '--json']).stdout);
  expect(file).toBe('.cursor/hooks/.state/cache/search-index.bin');
  const stored = project.read(file);
  expect(project.cli(['find', 'orderTotl']).stdout).toContain('DRY: src/orders.ts :: orderTotal');

  const agent = agentOf(project, 'claude');
  const writeSheet = (dryFile) =>
    project.write({
      [`.cursor/hooks/.state/preflight_${agent.session}.md`]: `DRY: ${dryFile} :: orderTotal\nCARD: C3\nUI: none\n`,
    });
  writeSheet('src/a.ts');
  expect(agent.write('src/b.ts', '').reason).toContain('DRY: src/orders.ts :: orderTotal');
  writeSheet('src/orders.ts');
  expect(agent.write('src/b.ts', sum('addUp', 'rows')).context).toContain('orderTotal in src/orders.ts:1');
  const floored = (name) => sum(name, 'rows').replace('round', 'floor');
  expect(agent.write('src/c.ts', floored('fresh')).context ?? '').not.toContain('same body');
  expect(agent.write('src/d.ts', floored('again')).context).toContain('fresh in src/c.ts:1');
  expect(project.read(file)).toBe(stored);
});

test('init indexes all but a small repository, and doctor notes an index that is missing or stale', () => {
  const project = createProject({ config: { version: 1, gates: { duplicates: {} } }, git: true, hosts: ['claude'] });
  const notes = () =>
    doctor(project, ['--strict']).findings.flatMap(({ level, code }) =>
      /^index/.test(code) ? `${level} ${code}` : [],
    );
  const init = (...flags) => project.cli(['init', '--host', 'claude', ...flags]);
  init();
  expect([project.has(INDEX), notes()]).toEqual([false, []]);

  const many = (count, text) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/${n % 50}/${n}.ts`, text]));
  project.write(many(300, ''));
  git(project.root, 'add', '-A');
  init('--dry-run');
  expect(notes()).toEqual(['note index-missing']);
  expect(init().stdout).toContain(`${INDEX} covers 302 source files`);
  expect(notes()).toEqual([]);

  const whole = readFileSync(project.path(INDEX));
  project.write({ [INDEX]: whole.subarray(0, -1) });
  expect(notes()).toEqual(['note index-stale']);
  project.write({ [INDEX]: whole });

  project.write(many(200, '\n'));
  expect(notes()).toEqual(['note index-stale']);
  git(project.root, 'add', '-A');
  expect(JSON.parse(init('--json').stdout).index).toMatchObject({ indexed: 302, read: 200 });

  rmSync(project.path('.preflight/state/cache'), { recursive: true });
  project.write({ '.preflight/state/cache': 'a file' });
  expect(init()).toMatchObject({ status: 0, stderr: expect.stringContaining("can't be written") });
});
