import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { compileGlobs } from '../../../base/compile-globs.js';
import { brokenRuleFiles } from '../../../catalog/rules/broken-rules.js';
import { rankRuleFiles } from '../../../catalog/rules/rule-files.js';
import { commitAll, scratchFolder, writeFiles } from '../../support/files.js';

const R = '.cursor/rules';
const rule = (globs, always = false) =>
  `---\ndescription: A: rule #1\nglobs: ${globs}\nalwaysApply: ${always}\n---\nText\n`;
const rank = (root, files, targets = [], more = {}) =>
  rankRuleFiles({ root, stateDir: `${root}/.state`, files: compileGlobs(files), scoped: true, targets, ...more });
const indexes = (root) =>
  readdirSync(`${root}/.state/cache`)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => `${root}/.state/cache/${name}`);

/** Lets the files grow old enough for an index of them to be trusted, and builds it. */
async function warm(root, ...query) {
  mkdirSync(`${root}/.state`, { recursive: true });
  await sleep(40);
  return rank(root, ...query);
}

describe('ranking', () => {
  const files = {
    '.cursorrules': 'x',
    'docs/a.md': 'x',
    'AGENTS.md': 'x',
    'packages/a/AGENTS.md': 'x',
    [`${R}/a-plain.mdc`]: 'No frontmatter',
    [`${R}/z-always.mdc`]: rule('', true),
    [`${R}/ts.mdc`]: rule('*.ts,*.tsx'),
    [`${R}/team/b.mdc`]: rule('packages/b/**'),
    [`packages/a/${R}/src.mdc`]: rule('src/**, !src/gen/**'),
    [`packages/a/${R}/deep/rooted.mdc`]: rule('packages/a/src/ui/**'),
  };

  test('named files, then scoped ones by specificity, then glob matches', async () => {
    expect(
      await rank(
        scratchFolder(files),
        [`${R}/*.mdc`, './docs/a.md', 'gone.md', '.cursorrules'],
        ['packages/a/src/ui/x.ts'],
      ),
    ).toEqual([
      'docs/a.md',
      '.cursorrules',
      'packages/a/AGENTS.md',
      `packages/a/${R}/deep/rooted.mdc`,
      `packages/a/${R}/src.mdc`,
      `${R}/ts.mdc`,
      `${R}/z-always.mdc`,
      `${R}/a-plain.mdc`,
    ]);
  });

  test.each(['', ' \r\n\t\n', '\ufeff', '\ufeff\n'])('a file that holds only %j takes no place', async (blank) => {
    const root = scratchFolder({ 'AGENTS.md': blank, 'a.md': blank, 'd/a.md': blank, 'd/b.md': 'x', 'd/c.md': 'x' });
    const query = [['a.md', 'd/*.md'], ['x.ts']];
    expect(await warm(root, ...query, { limit: 1 })).toEqual(['d/b.md']);
    writeFiles(root, { 'd/a.md': 'x' });
    expect(await rank(root, ...query)).toEqual(['d/a.md', 'd/b.md', 'd/c.md']);
  });

  test('without `scoped` or targets, only `files`', async () => {
    const root = scratchFolder(files);
    expect(await rank(root, ['docs'], ['a.ts'], { scoped: false })).toEqual(['docs/a.md']);
    expect(await rank(root, ['docs\\a.md'])).toEqual(['docs/a.md']);
    expect(await rank(root, ['docs/', '{AGENTS,NONE}.md'])).toEqual(['AGENTS.md', 'docs/a.md']);
  });

  test('`!` excludes, in a rule and in `files`', async () => {
    expect(
      await rank(scratchFolder(files), [`${R}/*.mdc`, `!${R}/{ts,a-plain}.mdc`], ['packages/a/src/gen/x.ts']),
    ).toEqual(['packages/a/AGENTS.md', `${R}/z-always.mdc`]);
  });

  test('several targets take turns', async () => {
    const targets = ['packages/a/src/ui/x.css', 'packages/a/src/ui/y.css', 'packages/b/x.css'];
    expect((await rank(scratchFolder(files), [], targets)).slice(0, 4)).toEqual([
      'packages/a/AGENTS.md',
      'AGENTS.md',
      `packages/a/${R}/deep/rooted.mdc`,
      `${R}/team/b.mdc`,
    ]);
  });

  test.each([
    ['*.ts,*.tsx', 'a/b/c.tsx', 'a/b/c.js'],
    ['**/*.ts, **/*.tsx', 'c.tsx', 'c.css'],
    ['"*.ts","*.tsx"', 'a/c.ts', 'a/c.js'],
    ['"*.ts, *.tsx"', 'a/c.tsx', 'a/c.js'],
    ['["*.ts", "*.tsx"] # both', 'a/c.tsx', 'a/c.js'],
    ['\n  - "*.ts"\n  - *.tsx', 'a/c.tsx', 'a/c.js'],
    ['{apps,packages}/**/*.{ts,tsx}', 'apps/a/c.tsx', 'lib/c.ts'],
    ['app/(auth)/**', 'app/(auth)/page.tsx', 'app/auth/page.tsx'],
    ['app/[id]/**', 'app/[id]/page.tsx', 'app/x/page.tsx'],
    ['package.json', 'a/package.json', 'a/package.json5'],
    ['src/ui', 'src/ui/a.ts', 'src/uix/a.ts'],
    ['src\\ui\\*.ts', 'src/ui/a.ts', 'src/a.ts'],
    ['src\\**\\*.ts', 'src/ui/a.ts', 'lib/a.ts'],
  ])('globs: %s', async (globs, matching, other) => {
    const root = scratchFolder({ [`${R}/r.mdc`]: rule(globs) });
    expect([await rank(root, [], [matching]), await rank(root, [], [other])]).toEqual([[`${R}/r.mdc`], []]);
  });

  test('links to one file count once, and a loop of links ends', async () => {
    const root = scratchFolder({ 'AGENTS.md': 'x', 'shared/s.mdc': rule('*.ts'), [`${R}/a.mdc`]: 'x' });
    symlinkSync('AGENTS.md', `${root}/CLAUDE.md`);
    symlinkSync('../../AGENTS.md', `${root}/${R}/agents.mdc`);
    symlinkSync('../../shared', `${root}/${R}/shared`);
    symlinkSync('.', `${root}/${R}/loop`);
    symlinkSync('nowhere', `${root}/${R}/dangling.mdc`);
    expect(await rank(root, ['CLAUDE.md', `${R}/**`, 'shared/*'], ['a.ts'])).toEqual([
      'CLAUDE.md',
      `${R}/shared/s.mdc`,
      `${R}/a.mdc`,
    ]);
  });

  test('a rule that fails to load is listed last, and reported with its cause', async () => {
    const root = scratchFolder({
      [`${R}/open.mdc`]: '---\nglobs: *.ts\n',
      [`${R}/ok.mdc`]: rule('*.ts, {a'),
      [`p/${R}/wide.mdc`]: Buffer.from(rule('*.ts'), 'utf16le'),
    });
    expect(await rank(root, [], ['p/a.ts'])).toEqual([`${R}/ok.mdc`, `p/${R}/wide.mdc`, `${R}/open.mdc`]);
    expect(await brokenRuleFiles(root)).toEqual([
      { file: `${R}/ok.mdc`, cause: expect.stringContaining('unmatched brace') },
      { file: `${R}/open.mdc`, cause: expect.stringContaining('no closing') },
      { file: `p/${R}/wide.mdc`, cause: expect.stringContaining('not UTF-8') },
    ]);
  });
});

describe('the index', () => {
  const query = [[`${R}/*.mdc`], ['src/a.ts']];
  const project = () =>
    scratchFolder({ [`${R}/a.mdc`]: rule('*.js'), [`${R}/b.mdc`]: rule('*.ts'), [`${R}/sub/c.mdc`]: rule('*.js') });
  const answer = [`${R}/b.mdc`, `${R}/a.mdc`];

  test('is not rewritten while it is fresh', async () => {
    const root = project();
    await warm(root, ...query);
    const before = indexes(root).map((path) => statSync(path).ino);
    expect(await rank(root, ...query, { refresh: true })).toEqual(answer);
    expect(indexes(root).map((path) => statSync(path).ino)).toEqual(before);
  });

  test.each([
    [
      'an edit of the same length',
      (root) => writeFiles(root, { [`${R}/sub/c.mdc`]: rule('*.ts') }),
      ['b', 'sub/c', 'a'],
    ],
    ['a new rule', (root) => writeFiles(root, { [`${R}/0.mdc`]: 'x' }), ['b', '0', 'a']],
    [
      'a new rule in a subfolder',
      (root) => writeFiles(root, { [`${R}/sub/new/d.mdc`]: rule('src/**') }),
      ['sub/new/d', 'b', 'a'],
    ],
    ['a removed rule', (root) => rmSync(`${root}/${R}/b.mdc`), ['a']],
  ])('notices %s', async (_, change, names) => {
    const root = project();
    await warm(root, ...query);
    change(root);
    expect(await rank(root, ...query)).toEqual(names.map((name) => `${R}/${name}.mdc`));
  });

  test('never lists the state folder, whose files would match and keep it stale', async () => {
    expect(await rank(scratchFolder({ 'a.md': 'x', '.state/preflight_s.md': 'x' }), ['**/*.md'])).toEqual(['a.md']);
  });

  test('notices a folder that did not exist', async () => {
    const root = scratchFolder();
    expect(await warm(root, ...query)).toEqual([]);
    expect(await rank(writeFiles(root, { [`${R}/a.mdc`]: 'x' }), ...query)).toEqual([`${R}/a.mdc`]);
  });

  test.each([
    ['torn', (text) => text.slice(0, text.length / 2)],
    ['empty', () => ''],
    ['altered but valid', (text) => text.replace('"file":".cursor', '"file":".cursed')],
    ['of another version', (text) => text.replace(/"version":\d/g, '"version":0').replaceAll('"rules":', '"other":')],
  ])('survives being %s', async (_, damage) => {
    const root = project();
    await warm(root, ...query);
    for (const path of indexes(root)) writeFileSync(path, damage(readFileSync(path, 'utf8')));
    expect(await rank(root, ...query)).toEqual(answer);
  });

  test('a held lock or an unwritable state folder changes nothing', async () => {
    const root = project();
    await warm(root, ...query);
    for (const path of indexes(root)) {
      rmSync(path);
      mkdirSync(`${path}.lock`);
    }
    expect(await rank(root, ...query)).toEqual(answer);
    expect(await rank(root, ...query, { stateDir: `${root}/${R}/a.mdc/state` })).toEqual(answer);
  });

  test.each([
    ['with git', commitAll],
    ['without git', (root) => root],
  ])('a wide glob is expanded again at session start, %s', async (_, prepare) => {
    const tree = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`packages/p${i}/src/a.ts`, '']));
    const root = prepare(scratchFolder({ ...tree, 'packages/p99/src/RULES.md': 'x', 'node_modules/x/RULES.md': 'x' }));
    expect(await warm(root, ['**/RULES.md'])).toEqual(['packages/p99/src/RULES.md']);
    writeFiles(root, { 'packages/p98/src/RULES.md': 'x' });
    expect(await rank(root, ['**/RULES.md'], [], { refresh: true })).toEqual([
      'packages/p98/src/RULES.md',
      'packages/p99/src/RULES.md',
    ]);
    rmSync(`${root}/packages/p99/src/RULES.md`);
    expect(await rank(root, ['**/RULES.md'])).toEqual(['packages/p98/src/RULES.md']);
  });
});
