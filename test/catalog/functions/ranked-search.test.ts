import { describe, expect, test } from 'vitest';
import { closestTo, findFunctions, findLike, mostUsedExports } from '../../../catalog/functions/catalog.lazy.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';
import { projectAt } from '../../support/project.js';
import { indexTree, treeAt } from '../../support/search.js';
import { createShop } from '../../support/shop.js';

relaxTimeLimits();

const MEAN = 'export const mean = (list: number[]): number => list.reduce((a, b) => a + b, 0) / list.length;\n';
const names = (functions) => functions.map(({ name }) => name);

describe.each([
  ['with an index', indexTree],
  ['without one', () => {}],
])('%s', (_, prepare) => {
  async function shop(more) {
    const root = createShop(more);
    await prepare(root);
    return treeAt(root);
  }

  test('words find a function by its name, comment or body, in any form and with a slip', async () => {
    const tree = await shop();
    for (const [words, name] of [
      ['total of an order', 'orderTotal'],
      ['keeping values in bounds', 'clamp'],
      ['wait some ms', 'sleep'],
      ['format currency', 'PriceTag'],
      ['fetch an invioce', 'loadInvoice'],
      ['non-blank lines of a file', 'read_lines'],
      ['Whenever somebody publishes an article I need its title turned into something that fits a URL', 'slugify'],
    ])
      expect((await findFunctions(tree, words, 5)).functions[0], words).toMatchObject({ name, match: 'words' });
  });

  test('words find nothing in tests, and nothing for what the project lacks', async () => {
    const tree = await shop();
    for (const words of ['shuffle a deck of cards', 'compress a video', 'of the'])
      expect((await findFunctions(tree, words, 5)).functions, words).toEqual([]);
  });

  test('a function, a text and a fragment each find the closest', async () => {
    const tree = await shop({ 'mean.ts': MEAN });
    expect(names((await findLike(tree, 'mean.ts', 'mean', 1)).functions)).toEqual(['average']);
    const closest = async (text) => names((await closestTo(tree, text, 'new.ts')).candidates);
    expect(await closest(MEAN.replace('mean', 'middle'))).toEqual(['mean', 'average', expect.any(String)]);
    expect((await closest('  sum += line.price * line.qty;\n}'))[0]).toBe('orderTotal');
  });

  test("a package's exports are ordered by how many files outside it import them", async () => {
    const workspaces = ['core', 'web'].map((name) => ({ folder: `packages/${name}`, name: `@shop/${name}` }));
    const tree = await shop({
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/core/package.json': '{ "name": "@shop/core", "main": "src/index.ts" }',
      'packages/core/src/index.ts': "export * from './numbers.js';\nexport * from './time.js';\n",
    });
    const { exports } = await mostUsedExports(tree, workspaces, 2);
    expect(exports.get('packages/core')).toMatchObject([
      { name: 'clamp', importers: 2 },
      { name: 'sleep', importers: 1 },
    ]);
  });
});

test('the command takes words and --like, and names what is wrong with either', () => {
  const project = projectAt(createShop({ 'mean.ts': MEAN }));
  const average = 'DRY: packages/core/src/numbers.ts :: average  # (values: number[]): number - The arithmetic mean.\n';
  expect(project.cli(['find', 'arithmetic mean of values', '--limit', '1']).stdout).toBe(average);
  expect(project.cli(['find', '--like', 'mean.ts::mean', '--limit', '1']).stdout).toBe(average);
  expect(project.cli(['find', '--like', 'mean.ts::other']).stderr).toContain('mean.ts declares no function other.');
  expect(project.cli(['find', 'compress a video'])).toMatchObject({ status: 1, stdout: '' });
});
