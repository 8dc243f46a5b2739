import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { commitAll, writeFiles } from '../../support/files.js';
import { rank, ruleProject, TEXT, withFrontmatter } from '../../support/rules.js';

const R = '.cursor/rules';
const rule = (globs, always = false) =>
  withFrontmatter(`description: A: rule #1\nglobs: ${globs}\nalwaysApply: ${always}`);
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

describe('the index', () => {
  const query = [[`${R}/*.mdc`], ['src/a.ts']];
  const project = () =>
    ruleProject({ [`${R}/a.mdc`]: TEXT, [`${R}/b.mdc`]: rule('*.ts'), [`${R}/sub/c.mdc`]: rule('*.js') });
  const answer = [`${R}/b.mdc`, `${R}/a.mdc`];

  test('is not rewritten while it is fresh', async () => {
    const root = project();
    await warm(root, ...query);
    const before = indexes(root).map((path) => statSync(path).ino);
    expect(await rank(root, ...query, { thorough: true })).toEqual(answer);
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
    expect(await rank(ruleProject({ 'a.md': 'x', '.state/preflight_s.md': 'x' }), ['**/*.md'])).toEqual(['a.md']);
  });

  test('notices a folder that did not exist', async () => {
    const root = ruleProject();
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
    const root = prepare(ruleProject({ ...tree, 'packages/p99/src/RULES.md': 'x', 'node_modules/x/RULES.md': 'x' }));
    expect(await warm(root, ['**/RULES.md'])).toEqual(['packages/p99/src/RULES.md']);
    writeFiles(root, { 'packages/p98/src/RULES.md': 'y' });
    expect(await rank(root, ['**/RULES.md'], [], { thorough: true })).toEqual([
      'packages/p98/src/RULES.md',
      'packages/p99/src/RULES.md',
    ]);
    rmSync(`${root}/packages/p99/src/RULES.md`);
    expect(await rank(root, ['**/RULES.md'])).toEqual(['packages/p98/src/RULES.md']);
  });

  test.each([
    ['gains text', 'docs/empty.md', 'Now a rule.', ['docs/empty.md']],
    ['appears', 'docs/later.md', 'A new rule.', ['docs/later.md']],
  ])('notices an imported file that %s', async (_, file, text, imported) => {
    const root = ruleProject({ 'CLAUDE.md': 'Follow @docs/empty.md and @docs/later.md closely.', 'docs/empty.md': '' });
    expect(await warm(root, [])).toEqual(['CLAUDE.md']);
    expect(await rank(writeFiles(root, { [file]: text }), [])).toEqual(['CLAUDE.md', ...imported]);
  });

  test('among hundreds of rules, notices a change to one that it asks for, and any other at session start', async () => {
    const many = Array.from({ length: 210 }, (_, i) => [`${R}/r${i}.mdc`, rule(`p${i}/**`)]);
    const root = ruleProject(Object.fromEntries(many));
    expect(await warm(root, [], ['p1/a.ts'])).toEqual([`${R}/r1.mdc`]);
    writeFiles(root, { [`${R}/r1.mdc`]: rule('other/**') });
    expect(await warm(root, [], ['p1/a.ts'])).toEqual([]);
    writeFiles(root, { [`${R}/r2.mdc`]: rule('p1/**') });
    await warm(root, [], [], { thorough: true });
    expect(await rank(root, [], ['p1/a.ts'])).toEqual([`${R}/r2.mdc`]);
  });
});
