import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { faultsIn, filesOf, picks, rank, ruleProject, TEXT, withFrontmatter } from '../../support/rules.js';

const R = '.cursor/rules';
const rule = (globs, always = false) =>
  withFrontmatter(`description: A: rule #1\nglobs: ${globs}\nalwaysApply: ${always}`);

describe('ranking', () => {
  const files = {
    '.cursorrules': TEXT,
    'docs/a.md': TEXT,
    'AGENTS.md': TEXT,
    'packages/AGENTS.md': TEXT,
    'packages/a/AGENTS.md': TEXT,
    '.claude/rules/always.md': TEXT,
    [`${R}/a-plain.mdc`]: TEXT,
    [`${R}/z-always.mdc`]: rule('', true),
    [`${R}/ts.mdc`]: rule('*.ts,*.tsx'),
    [`${R}/css.mdc`]: rule('*.css'),
    [`${R}/team/b.mdc`]: rule('packages/b/**'),
    [`packages/a/${R}/src.mdc`]: rule('src/**, !src/gen/**'),
    [`packages/a/${R}/deep/rooted.mdc`]: rule('packages/a/src/ui/**'),
  };

  test('named files, then those about the target by specificity, then those that always apply', async () => {
    const named = [`${R}/*.mdc`, './docs/a.md', 'gone.md', '.cursorrules'];
    expect(await rank(ruleProject(files), named, ['packages/a/src/ui/x.ts'])).toEqual([
      'docs/a.md',
      '.cursorrules',
      `packages/a/${R}/deep/rooted.mdc`,
      `packages/a/${R}/src.mdc`,
      'packages/a/AGENTS.md',
      'packages/AGENTS.md',
      `${R}/ts.mdc`,
      'AGENTS.md',
      `${R}/z-always.mdc`,
      '.claude/rules/always.md',
      `${R}/a-plain.mdc`,
    ]);
  });

  test('a glob is more specific for each whole name in it, and then for the file name', async () => {
    const globs = ['db/**/migrations/**', 'db/**/*.sql', 'db/**', '**/*.sql', '**'];
    const root = ruleProject(Object.fromEntries(globs.map((glob, i) => [`${R}/${9 - i}.mdc`, rule(glob)])));
    expect(await rank(root, [], ['db/x/migrations/a.sql'])).toEqual([9, 8, 7, 6, 5].map((i) => `${R}/${i}.mdc`));
  });

  test.each(['', ' \r\n\t\n', '\ufeff', '<!-- to do -->\n'])(
    'a file that holds only %j takes no place',
    async (blank) => {
      const root = ruleProject({
        'p/AGENTS.md': TEXT,
        'p/q/AGENTS.md': blank,
        'a.md': blank,
        'd/a.md': blank,
        'd/b.md': TEXT,
      });
      expect(await rank(root, ['a.md', 'd/*.md'], ['p/q/x.ts'])).toEqual(['p/AGENTS.md', 'd/b.md']);
    },
  );

  test('a rule with no body takes a place only for its description', async () => {
    const root = ruleProject({
      [`${R}/a.mdc`]: withFrontmatter('description:\nalwaysApply: true', ''),
      [`${R}/b.mdc`]: withFrontmatter('description: Use pnpm\nalwaysApply: true', ''),
    });
    expect(await rank(root, [])).toEqual([`${R}/b.mdc`]);
  });

  test('without `scoped`, only `files`', async () => {
    const only = (entries) => rank(ruleProject(files), entries, ['a.ts'], { scoped: false });
    expect(await only(['docs'])).toEqual(['docs/a.md']);
    expect(await only(['docs\\a.md'])).toEqual(['docs/a.md']);
    expect(await only(['docs/', '{AGENTS,NONE}.md'])).toEqual(['AGENTS.md', 'docs/a.md']);
  });

  test("without `always`, the root's rules are asked for only if they are AGENTS.md or have a matching glob", async () => {
    const root = ruleProject({ ...files, [`${R}/all.mdc`]: rule('**/*'), [`${R}/js.mdc`]: rule('*.js', true) });
    const asked = (targets) => rank(root, [], targets, { always: false });
    expect([await asked([]), await asked(['a.js'])]).toEqual([[], [`${R}/js.mdc`, 'AGENTS.md', `${R}/all.mdc`]]);
  });

  test.each([true, false])('a glob in `files` never picks a rule about other files (scoped: %s)', async (scoped) => {
    const root = ruleProject({
      [`${R}/blog.mdc`]: rule('blog/**'),
      '.claude/rules/blog.md': withFrontmatter('paths: [blog/**]'),
      'kept/blog.mdc': rule('blog/**'),
      'blog/AGENTS.md': TEXT,
    });
    const asked = (targets) => rank(root, ['**/*.{md,mdc}'], targets, { scoped });
    expect([await asked([]), await asked(['core/package.json'])]).toEqual([[], []]);
    expect(await asked(['blog/a.md'])).toHaveLength(4);
    expect(await rank(root, [`${R}/blog.mdc`], ['core/package.json'], { scoped })).toEqual([`${R}/blog.mdc`]);
  });

  test('`!` excludes, in a rule and in `files`', async () => {
    const entries = [`${R}/*.mdc`, `!${R}/{ts,a-plain}.mdc`, '!.c{laude/**,ursorrules}', '!packages/AGENTS.md'];
    expect(await rank(ruleProject(files), entries, ['packages/a/src/gen/x.ts'])).toEqual([
      'packages/a/AGENTS.md',
      'AGENTS.md',
      `${R}/z-always.mdc`,
    ]);
  });

  test('several targets take turns', async () => {
    const targets = ['packages/a/src/ui/x.js', 'packages/a/src/ui/y.js', 'packages/b/x.js'];
    expect(filesOf((await picks(ruleProject(files), [], targets)).asked)).toEqual([
      `packages/a/${R}/deep/rooted.mdc`,
      `${R}/team/b.mdc`,
      `packages/a/${R}/src.mdc`,
      'packages/AGENTS.md',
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
    ['**, !docs/**', 'a.ts', 'docs/a.ts'],
    ['./*.ts', 'a.ts', 'src/a.ts'],
    ['src/ui', 'src/ui/a.ts', 'src/uix/a.ts'],
    ['src\\ui\\*.ts', 'src/ui/a.ts', 'src/a.ts'],
    ['src\\**\\*.ts', 'src/ui/a.ts', 'lib/a.ts'],
  ])('globs: %s', async (globs, matching, other) => {
    const root = ruleProject({ [`${R}/r.mdc`]: rule(globs) });
    expect([await rank(root, [], [matching]), await rank(root, [], [other])]).toEqual([[`${R}/r.mdc`], []]);
  });

  test('a rule that fails to load is listed last, and reported with its cause', async () => {
    const root = ruleProject({
      [`${R}/open.mdc`]: '---\nglobs: *.ts\n',
      [`${R}/ok.mdc`]: rule('*.ts, {a'),
      [`p/${R}/wide.mdc`]: Buffer.from(rule('*.ts'), 'utf16le'),
    });
    expect(await rank(root, [], ['p/a.ts'])).toEqual([`${R}/ok.mdc`, `p/${R}/wide.mdc`, `${R}/open.mdc`]);
    expect(await rank(root, [], ['q/a.js'])).toEqual([`${R}/open.mdc`]);
    expect(await faultsIn(root, [`p/${R}/wide.mdc`])).toEqual([
      expect.stringMatching(/ok\.mdc .*unmatched brace/),
      expect.stringMatching(/open\.mdc .*no closing/),
      expect.stringMatching(/wide\.mdc is not UTF-8/),
    ]);
  });
});

describe('copies', () => {
  test('links to one file count once, and a loop of links ends', async () => {
    const root = ruleProject({ 'AGENTS.md': TEXT, 'shared/s.mdc': rule('*.ts'), [`${R}/a.mdc`]: TEXT });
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

  test('one text counts once, under the frontmatter, banner and line ends of each host', async () => {
    const body = '# SQL\n\nNever drop a column.';
    const root = ruleProject({
      '.claude/rules/sql.md': withFrontmatter('paths:\n  - "**/*.sql"', body),
      [`${R}/sql.mdc`]: withFrontmatter('globs: **/*.sql', `<!-- Generated -->\n${body}`).replaceAll('\n', '\r\n'),
      '.kiro/steering/sql.md': `\ufeff${body}`,
      'GEMINI.md': `${body} Or a table.`,
    });
    const { asked } = await picks(root, [], ['a.sql']);
    expect(asked.map(({ found, copies }) => [found.file, ...copies])).toEqual([
      ['.claude/rules/sql.md', `${R}/sql.mdc`, '.kiro/steering/sql.md'],
      ['GEMINI.md'],
    ]);
  });
});

describe('maxBytes', () => {
  const sized = (bytes, letter) => letter.repeat(bytes);
  const files = {
    'NAMED.md': sized(500, 'n'),
    'a/b/c/AGENTS.md': sized(60, 'c'),
    'a/b/AGENTS.md': sized(50, 'b'),
    'a/AGENTS.md': sized(40, 'a'),
    'AGENTS.md': sized(1, 'r'),
  };

  test('passes over what does not fit, goes on with smaller files, and does not count named ones', async () => {
    const { asked, leftOut } = await picks(ruleProject(files), ['NAMED.md'], ['a/b/c/x.ts'], { maxBytes: 100 });
    expect(filesOf(asked)).toEqual(['NAMED.md', 'a/b/c/AGENTS.md', 'a/AGENTS.md']);
    expect(leftOut.map(({ found, over }) => `${found.file} ${over}`)).toEqual(['a/b/AGENTS.md size', 'AGENTS.md size']);
  });

  test('holds for the matches of a glob, but not for the file that a named one stands for', async () => {
    const root = ruleProject({ ...files, 'CLAUDE.md': '@NAMED.md' });
    const asked = async (entry) => filesOf((await picks(root, [entry], [], { maxBytes: 0 })).asked);
    expect([await asked('N*.md'), await asked('CLAUDE.md')]).toEqual([[], ['NAMED.md']]);
  });
});
