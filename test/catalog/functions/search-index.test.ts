import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { globbySync } from 'globby';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { functionShapes } from '../../../catalog/functions/parser.lazy.js';
import { openIndex } from '../../../catalog/functions/search-index/open-index.js';
import { mayHoldAll, wordFilter, wordHashes } from '../../../catalog/functions/search-index/word-filter.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder, writeFiles } from '../../support/files.js';
import { find, indexFile, indexTree, pathWhereGit, treeAt } from '../../support/search.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';

relaxTimeLimits();

const declare = (name) => `export function ${name}() {}\n`;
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
const changedIn = async (root) => (await openIndex(treeAt(root), 'names')).changed.toSorted();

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

test('an update reads only what changed, and reports progress', async () => {
  const root = commitAll(scratchFolder(FILES));
  const shares = [];
  expect(await indexTree(root, (share) => shares.push(share))).toMatchObject({ indexed: 3, read: 3, changed: 0 });
  expect(shares).toEqual([0, 1 / 3, 2 / 3]);
  expect(await indexTree(root)).toMatchObject({ indexed: 3, read: 0 });
  git(root, 'rm', '-q', 'app/a.ts');
  commitAll(writeFiles(root, { 'app/b.ts': declare('mashBananas') }));
  writeFiles(root, { 'new.ts': declare('brandNew') });
  expect(await indexTree(root)).toMatchObject({ indexed: 2, read: 1, changed: 1 });
  expect(await filesOf(root, 'pit_cherries')).toEqual(['lib/c.py']);
  expect(git(root, 'status', '--short')).toBe('?? new.ts\n');
});

test.each(['before', 'during'])('an edit made %s indexing and then undone leaves no trace', async (when) => {
  const root = commitAll(scratchFolder(FILES));
  const edit = () => writeFiles(root, { 'app/b.ts': declare('halfDone') });
  if (when === 'before') edit();
  expect(await indexTree(root, when === 'during' ? edit : undefined)).toMatchObject({ indexed: 2, changed: 1 });
  git(root, 'checkout', '.');
  expect(await filesOf(root, 'peelBananas')).toEqual(['app/b.ts']);
});

test('a copied checkout is indexed whole', async () => {
  const copy = scratchFolder();
  cpSync(commitAll(scratchFolder(FILES)), copy, { recursive: true });
  expect(await indexTree(copy)).toMatchObject({ indexed: 3, changed: 0 });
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

test('odd files give what git gives', async () => {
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
  const byGit = await find(commitAll(root), 'oddOne');
  expect([byGit.functions.length, byGit.skipped.length]).toEqual([4, 2]);
  await indexTree(root);
  expect(await changedIn(root)).toEqual([]);
  expect(await find(root, 'oddOne')).toEqual(byGit);
});

test('a damaged index is never believed, and is built again', async () => {
  const root = await indexed();
  const whole = readFileSync(indexFile(root));
  const isUsable = async () =>
    Boolean((await openIndex(treeAt(root), 'names')) && (await openIndex(treeAt(root), 'words')));
  expect(await isUsable()).toBe(true);
  for (let place = 0; place < whole.length; place += 7) {
    for (const damaged of [whole.subarray(0, place), whole.map((byte, at) => (at === place ? byte ^ 1 : byte))]) {
      writeFileSync(indexFile(root), damaged);
      expect(await isUsable(), `byte ${place}`).toBe(false);
    }
  }
  writeFileSync(indexFile(root), whole.toString().replace('index 1', 'index 2'));
  expect(await isUsable()).toBe(false);
  expect(await filesOf(root, 'loadApples')).toEqual(['app/a.ts']);
  expect(await indexTree(root)).toMatchObject({ read: 3 });
  expect(readFileSync(indexFile(root))).toEqual(whole);
});

test('git searches once too much has changed, or the repository is gone', async () => {
  const root = await indexed();
  writeFiles(root, Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`new/${n}.ts`, declare(`made${n}`)])));
  expect(await openIndex(treeAt(root), 'names')).toBeUndefined();
  expect(await filesOf(root, 'made1000')).toEqual(['new/1000.ts']);
  rmSync(`${root}/.git`, { recursive: true });
  expect(await filesOf(root, 'made1000')).toEqual(['new/1000.ts']);
});

test('when git is too slow, confirmed hits are given and the search counts as unfinished', async () => {
  const root = writeFiles(await indexed(), { 'app/b.ts': '' });
  vi.stubEnv('PATH', pathWhereGit('diff-files', 'exec sleep 60'));
  const index = await openIndex(treeAt(root, 50), 'names');
  expect(await find(root, 'loadApples', { index })).toMatchObject({
    functions: [{ file: 'app/a.ts' }],
    incomplete: 'time',
  });
  expect(await find(root, 'peelBananas', { index })).toMatchObject({ functions: [], incomplete: 'time' });
});

describe("on zod's source", () => {
  const folder = `${PACKAGE_ROOT}/node_modules/zod/src`;
  const files = globbySync('**/*.ts', { cwd: folder, ignore: ['**/tests/**'] }).sort();
  const sources = Object.fromEntries(files.map((file) => [file, readFileSync(`${folder}/${file}`, 'utf8')]));
  const functions = files.flatMap((file) => functionShapes(file, sources[file]).map((found) => ({ ...found, file })));

  test('the index gives the same exact and partial matches as git', async () => {
    const root = await indexed(sources);
    const names = [...new Set(functions.map(({ path }) => path.at(-1)))].filter((_, place) => place % 50 === 0);
    expect(names.length).toBeGreaterThan(10);
    const sure = async (name, query) =>
      (await find(root, name, { limit: 3, ...query })).functions.filter(({ match }) => match !== 'near');
    for (const name of names) expect(await sure(name), name).toEqual(await sure(name, { index: undefined }));
  });

  test("a file's filter admits each of its functions, and few of the others", () => {
    const filters = Object.fromEntries(files.map((file) => [file, wordFilter(sources[file])]));
    let [lacking, admitted] = [0, 0];
    for (const { file, words, path } of functions) {
      const hashes = wordHashes(words.join(' '));
      if (words.every((word) => sources[file].includes(word)))
        expect(mayHoldAll(filters[file], hashes), `${file} ${path}`).toBe(true);
      const others = files.filter((other) => !words.every((word) => sources[other].includes(word)));
      lacking += others.length;
      admitted += others.filter((other) => mayHoldAll(filters[other], hashes)).length;
    }
    expect(admitted / lacking).toBeLessThan(0.02);
  });
});

test.each(['"a\\nfoo bar"', '`a\\nfoo`', '"\\x1bfoo"', '"\\u00e9tude"', '"\\\\nfoo"', 'x.größe + $el.a$b'])(
  'the filter admits the words of %s',
  (expression) => {
    const source = `function f() { return ${expression}; }`;
    const [{ words }] = functionShapes('a.ts', source);
    expect(mayHoldAll(wordFilter(source), wordHashes(words.join(' ')))).toBe(true);
    expect(mayHoldAll(wordFilter(source), wordHashes('absent words'))).toBe(false);
  },
);
