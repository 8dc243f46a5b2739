import { afterEach, describe, expect, test, vi } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { commitAll, git, scratchFolder, writeFiles } from '../../support/files.js';
import { find, indexTree, treeAt } from '../../support/search.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';

relaxTimeLimits();

const FILES = {
  'packages/scene/package.json': '{}',
  'packages/scene/bounds.ts':
    'export function sceneBounds(meshes: Mesh[]): Box {}\nexport const calculateSceneBounds = (scene: Scene) => 1;\n',
  'packages/scene/view.ts':
    'import { sceneBounds as measure } from "./bounds.js";\nexport class View {\n  render(): void {\n    measure([]);\n  }\n}\n',
  'packages/scene/bounds.test.ts': 'function sceneBounds() {}\n',
  'packages/ui/한글 panel.tsx':
    'export const Panel = memo(\n  (props) => <p />,\n);\nexport class Menu { render() {} }\n',
  'packages/ui/uses.ts':
    '// function sceneBounds() {}\nconst sceneBounds = compute(1);\ntype sceneBound = () => void;\n',
  'tools/bounds.py': 'def scene_bounds(scene) -> Box:\n    pass\n',
  'node_modules/lib/index.js': 'function sceneBounds() {}\n',
  'dist/bounds.js': 'function sceneBounds() {}\n',
  '.gitignore': 'dist\n',
};

const lines = async (...args) =>
  (await find(...args)).functions.map(({ file, name, match }) => `${match} ${file} ${name}`);

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['in a repository', commitAll],
  ['in a plain folder', () => {}],
  ['with an index', (root) => indexTree(commitAll(root))],
  ['with an index that lacks every file', (root) => indexTree(git(root, 'init', '-q') || root)],
  ['with no git installed', () => vi.stubEnv('PATH', scratchFolder())],
])('%s', (_, prepare) => {
  const project = async () => {
    const root = scratchFolder(FILES);
    await prepare(root);
    return root;
  };

  test('exact names come first, tests after sources, then other spellings and longer names', async () => {
    expect(await lines(await project(), 'sceneBounds')).toEqual([
      'exact packages/scene/bounds.ts sceneBounds',
      'exact packages/scene/bounds.test.ts sceneBounds',
      'near tools/bounds.py scene_bounds',
      'partial packages/scene/bounds.ts calculateSceneBounds',
    ]);
  });

  test.each([
    'calcualteSceneBounds',
    'calculateSceenBounds',
    'calculateSceneBound5',
    'calcSceneBounds',
    'calculate scene bounds',
  ])('%s finds its neighbour', async (name) => {
    expect((await find(await project(), name)).functions.map((found) => found.name)).toContain('calculateSceneBounds');
  });

  test('wrapped functions and methods are found, the named class first', async () => {
    const root = await project();
    expect(await lines(root, 'Panel')).toEqual(['exact packages/ui/한글 panel.tsx Panel']);
    expect(await lines(root, 'Menu.render', { limit: 1 })).toEqual(['exact packages/ui/한글 panel.tsx Menu.render']);
  });

  test.each(['nothingLikeIt', 'a(b[', '$', '--zq', '.*'])('%s finds nothing, and that is certain', async (name) => {
    expect(await find(await project(), name)).toEqual({ functions: [], incomplete: undefined, skipped: [] });
  });
});

test("untracked files count, and the user's git settings don't matter", async () => {
  const root = writeFiles(commitAll(scratchFolder(FILES)), { 'new.ts': 'export function brandNew() {}' });
  for (const key of ['grep.lineNumber', 'grep.column', 'grep.fullName', 'submodule.recurse'])
    git(root, 'config', key, 'true');
  git(root, 'config', 'color.ui', 'always');
  expect(await lines(root, 'brandNew')).toEqual(['exact new.ts brandNew']);
});

test('running out of time is not absence', async () => {
  const root = scratchFolder(FILES);
  expect(await find(root, 'sceneBounds', treeAt(root, 0))).toMatchObject({ functions: [], incomplete: 'time' });
});

test('a file that does not parse is named', async () => {
  const { skipped } = await find(scratchFolder({ 'a.ts': 'function halfDone( {' }), 'halfDone');
  expect(skipped).toEqual([{ file: 'a.ts', cause: expect.stringContaining('does not parse') }]);
});

test.each([
  ['git', 35, () => {}],
  ['the index', 65, (root) => indexTree(commitAll(root))],
])('a flood of like names from %s hides neither the exact one nor a slip', async (_, count, prepare) => {
  const numbered = (from) =>
    Array.from({ length: 1000 }, (_, index) => `function computeValue${from + index}() {}\n`).join('');
  const files = Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`a${index}.ts`, numbered(index * 1000)]),
  );
  const root = scratchFolder({ ...files, 'z.ts': 'function computeValue() {}\nfunction computeValueOfAll() {}' });
  await prepare(root);
  expect(await lines(root, 'computeValue', { limit: 1 })).toEqual(['exact z.ts computeValue']);
  expect(await lines(root, 'computeValueOfAl1', { limit: 1 })).toEqual(['near z.ts computeValueOfAll']);
});

test('a word that many files hold still gives the best names first', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, n) => [`a${n}.ts`, `function getSubtotal${n}() {}`]),
  );
  const root = commitAll(scratchFolder({ ...files, 'y.py': 'def sub_total():', 'z.ts': 'function mySubtotal() {}' }));
  const best = ['near y.py sub_total', 'partial z.ts mySubtotal', 'partial a0.ts getSubtotal0'];
  expect(await lines(root, 'subtotal', { limit: 3 })).toEqual(best);
  await indexTree(root);
  expect(await lines(root, 'subtotal', { limit: 3 })).toEqual(best);
});

describe('hints of a refused claim', () => {
  const problem = async (file, name, ms) =>
    (await checkDryClaim({ ...treeAt(commitAll(scratchFolder(FILES)), ms), file, name })).problem;

  test.each([
    [
      'a slip in the name',
      'packages/scene/bounds.ts',
      'calculateSceneBonds',
      'packages/scene/bounds.ts :: calculateSceneBounds',
    ],
    [
      'the wrong file',
      'packages/ui/uses.ts',
      'calculateSceneBounds',
      'packages/scene/bounds.ts :: calculateSceneBounds',
    ],
    ['both wrong', 'packages/ui/uses.ts', 'calculateSceneBonds', 'packages/scene/bounds.ts :: calculateSceneBounds'],
    ['a missing file', 'src/nowhere.ts', 'Panel', 'packages/ui/한글 panel.tsx :: Panel'],
    ['a renamed import', 'packages/scene/view.ts', 'measure', 'packages/scene/bounds.ts :: sceneBounds'],
  ])('%s', async (_, file, name, line) => {
    const text = await problem(file, name);
    expect(text).toContain(`Did you mean:\nDRY: ${line}\n`);
    expect(text).toContain(`node .preflight/cli.cjs find ${name}`);
    expect(text.length).toBeLessThan(450);
  });

  test('with no time, the cause stays and the search is dropped', async () => {
    expect(await problem('packages/ui/uses.ts', 'Panel', 0)).toBe(
      'packages/ui/uses.ts declares no function Panel. Search with: node .preflight/cli.cjs find Panel',
    );
  });
});
