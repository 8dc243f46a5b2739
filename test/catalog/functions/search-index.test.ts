import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import {
  addedFunctions,
  Catalog,
  copiedFunctions,
  findByName,
  indexState,
  refreshIndexIfIdle,
} from '../../../catalog/functions/catalog.lazy.js';
import { readSegments } from '../../../catalog/functions/index/index-file.js';
import { likelyFirst } from '../../../catalog/functions/search/likely-files.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder, writeFiles } from '../../support/files.js';
import { find, indexFile, indexTree, pathWhereGit, treeAt } from '../../support/search.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';

relaxTimeLimits();

const declare = (name) => `export function ${name}() {}\n`;
const summing = (name) =>
  `export function ${name}(items) {\n  let total = 0;\n  for (const item of items) if (item.taxable) total += item.price * item.count;\n  return Math.round(total);\n}\n`;
const FILES = {
  'app/a.ts': declare('loadApples'),
  'app/b.ts': declare('peelBananas'),
  'lib/c.py': 'def pit_cherries():\n    pass\n',
  'README.md': 'function notSource() {}\n',
};

async function indexed(files = FILES) {
  const root = commitAll(scratchFolder(files));
  await indexTree(root);
  return root;
}

const filesOf = async (root, name, query) =>
  (await find(root, name, { exactOnly: true, ...query })).functions.map(({ file }) => file);
const changedIn = async (root) => [...(await Catalog.open(treeAt(root))).unread.keys()].sort();

async function copiesIn(root, tree = treeAt(root)) {
  const changes = [{ file: 'new.ts', before: '', after: summing('addUp'), checked: true }];
  const { copies, cutShort } = copiedFunctions(await addedFunctions({ ...tree, changes }));
  return { originals: copies.map(({ original }) => `${original.file} ${original.name}`), cutShort };
}

afterEach(() => vi.unstubAllEnvs());

describe('a search sees, and reads no more than,', () => {
  const edit = (root) => writeFiles(root, { 'app/a.ts': declare('slicePears') });
  test.each([
    ['an edit', edit, 'app/a.ts'],
    ['a staged edit', (root) => git(edit(root), 'add', '-A'), 'app/a.ts'],
    ['a commit', (root) => commitAll(edit(root)), 'app/a.ts'],
    ['a moved file', (root) => git(edit(root), 'mv', 'app/a.ts', 'lib/새 a.ts'), 'lib/새 a.ts'],
    ['an untracked file', (root) => git(edit(root), 'rm', '-qf', '--cached', 'app/a.ts'), 'app/a.ts'],
    ...['--assume-unchanged', '--skip-worktree'].map((flag) => [
      `an edit under ${flag}`,
      async (root) => {
        git(root, 'update-index', flag, 'app/a.ts');
        await indexTree(root);
        edit(root);
      },
      'app/a.ts',
    ]),
    [
      'a file in conflict',
      (root) => {
        git(edit(root), 'stash');
        commitAll(writeFiles(root, { 'app/a.ts': declare('other') }));
        expect(() => git(root, 'stash', 'pop')).toThrow();
        edit(root);
      },
      'app/a.ts',
    ],
  ])('%s', async (_, change, file) => {
    const root = await indexed();
    await change(root);
    expect(await changedIn(root)).toEqual([file]);
    expect(await filesOf(root, 'slicePears')).toEqual([file]);
    expect(await filesOf(root, 'loadApples')).toEqual([]);
    expect(await filesOf(root, 'peelBananas')).toEqual(['app/b.ts']);
  });
});

test('an update reads only what changed, untracked files too, and reports progress', async () => {
  const root = commitAll(scratchFolder(FILES));
  const shares = [];
  expect(await indexState(treeAt(root))).toEqual({ exists: false, indexed: 0, changed: 3 });
  expect(await indexTree(root, (share) => shares.push(share))).toMatchObject({ indexed: 3, read: 3 });
  expect(shares).toEqual([0, 1 / 3, 2 / 3]);
  expect(await indexTree(root)).toMatchObject({ indexed: 3, read: 0 });
  git(root, 'rm', '-q', 'app/a.ts');
  commitAll(writeFiles(root, { 'app/b.ts': declare('mashBananas') }));
  writeFiles(root, { 'new.ts': declare('brandNew') });
  expect(await indexState(treeAt(root))).toEqual({ exists: true, indexed: 1, changed: 2 });
  expect(await indexTree(root)).toMatchObject({ indexed: 3, read: 2 });
  expect(await filesOf(root, 'pit_cherries')).toEqual(['lib/c.py']);
  expect(git(root, 'status', '--short')).toBe('?? new.ts\n');
  expect(await changedIn(commitAll(root))).toEqual([]);
});

test('one refresh runs at a time: another waits, and one in the background leaves', async () => {
  const root = commitAll(scratchFolder(FILES));
  const others = [];
  await indexTree(root, () => others.length === 0 && others.push(refreshIndexIfIdle(treeAt(root)), indexTree(root)));
  expect(await Promise.all(others)).toEqual([undefined, expect.objectContaining({ indexed: 3, read: 0 })]);
  expect(await refreshIndexIfIdle(treeAt(writeFiles(root, { 'new.ts': '' })))).toMatchObject({ read: 1 });
});

test('the lock of a killed refresh is taken over', async () => {
  const root = commitAll(scratchFolder(FILES));
  mkdirSync(`${indexFile(root)}.lock`, { recursive: true });
  utimesSync(`${indexFile(root)}.lock`, 1, 1);
  expect(await refreshIndexIfIdle(treeAt(root))).toMatchObject({ read: 3 });
});

test('many small updates are merged, and lose nothing', async () => {
  const root = await indexed({ 'sum.ts': summing('orderTotal') });
  for (let n = 0; n < 10; n++) await indexTree(writeFiles(root, { [`f${n}.ts`]: declare(`made${n}`) }));
  expect(readSegments(indexFile(root)).length).toBeLessThan(5);
  expect([await changedIn(root), await filesOf(root, 'made3')]).toEqual([[], ['f3.ts']]);
  expect(await copiesIn(root)).toEqual({ originals: ['sum.ts orderTotal'] });
});

test.each(['before', 'during'])('an edit made %s indexing and then undone leaves no trace', async (when) => {
  const root = commitAll(scratchFolder(FILES));
  const edit = () => writeFiles(root, { 'app/b.ts': declare('halfDone') });
  if (when === 'before') edit();
  await indexTree(root, when === 'during' ? edit : undefined);
  git(root, 'checkout', '.');
  expect(await filesOf(root, 'peelBananas')).toEqual(['app/b.ts']);
});

test('a function written since indexing is found, and one removed since is not', async () => {
  const root = await indexed({ 'old.ts': summing('orderTotal') });
  expect(await copiesIn(writeFiles(root, { 'old.ts': '' }))).toEqual({ originals: [] });
  expect(await copiesIn(writeFiles(root, { 'fresh.ts': summing('fresh') }))).toEqual({ originals: ['fresh.ts fresh'] });
});

test('a tracked file counts though .gitignore matches it', async () => {
  const root = writeFiles(commitAll(scratchFolder(FILES)), { '.gitignore': 'app\n' });
  expect(await filesOf(root, 'loadApples')).toEqual(['app/a.ts']);
  await indexTree(root);
  expect(await filesOf(root, 'loadApples')).toEqual(['app/a.ts']);
});

test('a copied checkout, and a folder that is no repository, are indexed whole', async () => {
  const copy = scratchFolder();
  cpSync(commitAll(scratchFolder(FILES)), copy, { recursive: true });
  for (const root of [copy, scratchFolder(FILES)]) {
    expect(await indexTree(root)).toMatchObject({ indexed: 3, read: 3 });
    expect(await changedIn(root)).toEqual([]);
  }
});

test('files that a sparse checkout leaves out cost nothing, and count once they come', async () => {
  const root = commitAll(scratchFolder(FILES));
  git(root, 'sparse-checkout', 'set', 'lib');
  await indexTree(root);
  expect(await changedIn(root)).toEqual([]);
  git(root, 'sparse-checkout', 'add', 'app');
  expect(await filesOf(root, 'loadApples')).toEqual(['app/a.ts']);
});

test('a project may be a folder of the repository', async () => {
  const root = `${commitAll(scratchFolder(FILES))}/app`;
  expect(await indexTree(root)).toMatchObject({ indexed: 2 });
  writeFiles(root, { 'b.ts': declare('loadApples'), '../lib/d.ts': declare('loadApples') });
  expect(await filesOf(root, 'loadApples')).toEqual(['a.ts', 'b.ts']);
});

test("a worktree uses the main checkout's index, and starts its own from it", async () => {
  const [main, tree] = [await indexed(), `${scratchFolder()}/tree`];
  const before = readFileSync(indexFile(main));
  git(main, 'worktree', 'add', '-q', tree);
  commitAll(writeFiles(tree, { 'app/b.ts': declare('loadApples') }));
  expect(await changedIn(tree)).toEqual(['app/b.ts']);
  expect(await filesOf(tree, 'loadApples')).toEqual(['app/a.ts', 'app/b.ts']);
  expect(await indexTree(tree)).toMatchObject({ indexed: 3, read: 1 });
  expect(await changedIn(tree)).toEqual([]);
  expect(readFileSync(indexFile(main))).toEqual(before);
});

test('odd files give the same with and without an index', async () => {
  const source = declare('oddOne');
  const root = scratchFolder({
    'bom.ts': `\ufeff${source.replace('\n', '\r\n')}`,
    'latin.ts': Buffer.from(`// café\n${source}`, 'latin1'),
    'binary.ts': `\0${source}`,
    'large.ts': source + '// filler\n'.repeat(250_000),
    'empty.ts': '',
    '\u{1f600}.ts': source,
    '\uff21.ts': source,
    'a\tb.ts': source,
    'node_modules/x/index.js': source,
  });
  symlinkSync('bom.ts', `${root}/link.ts`);
  const unindexed = await find(commitAll(root), 'oddOne');
  expect([unindexed.functions.length, unindexed.skipped.length]).toEqual([4, 2]);
  await indexTree(root);
  expect(await changedIn(root)).toEqual([]);
  expect(await find(root, 'oddOne')).toEqual(unindexed);
});

test('a damaged or cut-off index gives the truth or nothing, and is repaired', async () => {
  const root = scratchFolder({ 'sum.ts': summing('orderTotal'), 'a.ts': declare('loadApples') });
  // Without git, each search is quick.
  vi.stubEnv('PATH', scratchFolder());
  await indexTree(root);
  const whole = readFileSync(indexFile(root));
  const outcomes = new Set();
  for (let place = 0; place < whole.length; place += 41) {
    writeFileSync(indexFile(root), whole.subarray(0, place));
    expect(await copiesIn(root), `cut at ${place}`).toEqual({ originals: ['sum.ts orderTotal'] });
    writeFileSync(
      indexFile(root),
      whole.map((byte, at) => (at === place ? ~byte : byte)),
    );
    const { originals, cutShort } = await copiesIn(root);
    expect(['', 'sum.ts orderTotal'], `byte ${place}`).toContain(originals.join());
    outcomes.add(cutShort);
    rmSync(`${root}/.preflight/state/cache/search-recent.bin`, { force: true });
    expect(await indexTree(root), `byte ${place}`).toMatchObject({ read: 2 });
  }
  expect(outcomes).toContain('damaged-index');
});

test('the index of release 0.1.0 is passed over, then replaced', async () => {
  const old = readFileSync(
    `${PACKAGE_ROOT}/test/fixtures/release-0.1.0/project/dot-preflight/state/cache/search-index.bin`,
  );
  const root = commitAll(scratchFolder({ 'sum.ts': summing('orderTotal') }));
  writeFiles(root, { '.preflight/state/cache/search-index.bin': old });
  expect(await copiesIn(root)).toEqual({ originals: ['sum.ts orderTotal'] });
  await indexTree(root);
  expect(await indexState(treeAt(root))).toEqual({ exists: true, indexed: 1, changed: 0 });
});

test('what a search had to parse is kept for the next, until the index takes it in', async () => {
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`f${n}.ts`, declare(`made${n}`)]));
  const root = commitAll(scratchFolder({ ...many, 'sum.ts': summing('orderTotal') }));
  const recent = `${root}/.preflight/state/cache/search-recent.bin`;
  // A clock on which parsing is slow, and time never runs out.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 10));
  expect(await copiesIn(root)).toEqual({ originals: ['sum.ts orderTotal'] });
  clock.mockRestore();
  expect([existsSync(recent), await changedIn(root), git(root, 'status', '--short')]).toEqual([true, [], '']);
  expect(await indexTree(root)).toMatchObject({ indexed: 31, read: 0 });
  expect([existsSync(recent), await changedIn(root)]).toEqual([false, []]);
});

test('without an index the likely files are read first, and a search with no time says so', async () => {
  const many = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`f${n}.ts`, declare(`made${n}`)]));
  const files = { ...many, 'sum.ts': summing('orderTotal'), 'up.ts': declare('addAllUp') };
  const root = scratchFolder(files);
  const { ordered } = likelyFirst(root, Object.keys(files), { names: ['add', 'up'], texts: ['taxable'] }, Infinity);
  expect(ordered.slice(0, 2).map(({ file }) => file)).toEqual(expect.arrayContaining(['sum.ts', 'up.ts']));
  expect(await copiesIn(root, treeAt(root, 0))).toEqual({ originals: [], cutShort: 'time' });
});

test('when git is too slow, only what is still true is given, and the search counts as unfinished', async () => {
  const root = await indexed({ ...FILES, 'sum.ts': summing('orderTotal') });
  vi.stubEnv('PATH', pathWhereGit('--modified', 'exec sleep 60'));
  const slow = treeAt(root, 140);
  expect(await copiesIn(root, slow)).toEqual({ originals: ['sum.ts orderTotal'], cutShort: 'time' });
  writeFiles(root, { 'app/b.ts': '', 'sum.ts': summing('orderTotal').replace('round', 'floor') });
  expect(await copiesIn(root, slow)).toEqual({ originals: [], cutShort: 'time' });
  const catalog = await Catalog.open(slow);
  catalog.tree.timeLeft = () => 60_000;
  const named = (name) => findByName(catalog, { name, limit: 10 });
  expect(await named('loadApples')).toMatchObject({ functions: [{ file: 'app/a.ts' }], incomplete: 'time' });
  expect(await named('peelBananas')).toMatchObject({ functions: [], incomplete: 'time' });
});
