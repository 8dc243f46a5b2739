import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFiles } from '../../support/files.js';
import { faultsIn, rank, ruleProject, TEXT } from '../../support/rules.js';

const DOCS = { 'p/a.md': TEXT, 'p/my notes.md': TEXT, 'p/__b__.md': TEXT, 'p/README': TEXT, 'docs/c.md': TEXT };
const asked = (root) => rank(root, [], ['p/x.ts']);

test.each([
  ['@a.md', ['p/a.md']],
  ['\ufeff@./a.md\r\n', ['p/a.md']],
  ['# Claude\n\n<!-- Keep it so -->\nSee @a.md.', ['p/a.md']],
  ['- @a.md#style\n- **@..\\docs\\c.md**', ['p/a.md', 'docs/c.md']],
  ['@my\\ notes.md @__b__.md @README', ['p/my notes.md', 'p/__b__.md', 'p/README']],
  ['a.md', ['p/a.md']],
  ['Use tabs (@a.md).', ['p/CLAUDE.md', 'p/a.md']],
  ['@a.md\n\n```\npnpm test\n```', ['p/CLAUDE.md', 'p/a.md']],
  ['@a.md\n탭을 쓰세요', ['p/CLAUDE.md', 'p/a.md']],
  ['Not `@a.md`, me@a.md or <!-- @a.md -->\n\n~~~\n@a.md\n~~~', ['p/CLAUDE.md']],
  ['Ask @someone about @scope/package or @/lib/utils, and never print @.env', ['p/CLAUDE.md']],
])('a CLAUDE.md of %j asks for %j', async (text, files) => {
  const root = ruleProject({ ...DOCS, 'p/CLAUDE.md': text, 'p/.env': 'KEY=1' });
  expect(await asked(root)).toEqual(files);
  expect(await faultsIn(root, ['p/CLAUDE.md'])).toEqual([]);
});

test('in a format without imports, they count only in a file that holds nothing else', async () => {
  expect(await asked(ruleProject({ ...DOCS, 'p/AGENTS.md': 'Take @a.md as an example.' }))).toEqual(['p/AGENTS.md']);
  expect(await asked(ruleProject({ ...DOCS, 'p/AGENTS.md': '@a.md' }))).toEqual(['p/a.md']);
});

test('a named file that only imports stands for that import, and further imports wait for the scoped rules', async () => {
  const root = ruleProject({ ...DOCS, 'CLAUDE.md': '@docs/c.md\n@p/a.md', 'p/GEMINI.md': TEXT });
  expect(await rank(root, ['CLAUDE.md'], ['p/x.ts'])).toEqual(['docs/c.md', 'p/GEMINI.md', 'p/a.md']);
  expect(await rank(root, ['CLAUDE.md', '!p/a.md'], ['p/x.ts'], { scoped: false })).toEqual(['docs/c.md']);
});

test('a loop ends, and is a fault only if it holds no text', async () => {
  const withText = ruleProject({ 'p/GEMINI.md': 'Tabs. @a.md @GEMINI.md', 'p/a.md': 'Semicolons. @GEMINI.md' });
  expect([await asked(withText), await faultsIn(withText, ['p/GEMINI.md'])]).toEqual([['p/GEMINI.md', 'p/a.md'], []]);
  const without = ruleProject({ 'CLAUDE.md': '@a.md', 'a.md': '@CLAUDE.md' });
  expect([await asked(without), await faultsIn(without)]).toEqual([[], [expect.stringContaining('loop')]]);
});

test('imports are followed for four hops, each from the importing file', async () => {
  const chain = [1, 2, 3, 4, 5].map((i) => [`${'d/'.repeat(i)}r.md`, `${TEXT} @d/r.md`]);
  const root = ruleProject({ 'CLAUDE.md': '@d/r.md', ...Object.fromEntries(chain) });
  expect(await asked(root)).toEqual(chain.slice(0, 4).map(([file]) => file));
  expect(await faultsIn(root)).toEqual([
    'CLAUDE.md imports d/r.md through d/d/d/d/r.md, which is more than 4 imports away',
  ]);
});

test('an import that is missing or leaves the project is never asked for, and is named', async () => {
  const above = ruleProject({ 'out.md': TEXT, 'in/keep': '' });
  const root = `${above}/in`;
  const imports = ['../out.md', `${above}/out.md`, '~/out.md', 'link.md', 'up/out.md', 'gone.md'];
  writeFiles(root, { 'CLAUDE.md': imports.map((path) => `@${path}\n`).join('') });
  symlinkSync('../out.md', `${root}/link.md`);
  symlinkSync('..', `${root}/up`);
  expect(await rank(root, ['CLAUDE.md'], ['x.ts'])).toEqual([]);
  expect((await faultsIn(root)).map((fault) => fault.split('which ')[1])).toEqual([
    ...Array(5).fill('is outside the project'),
    'does not exist',
  ]);
});
