import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import { realPath } from '../../base/paths.js';
import redirect from '../../gates/redirect.js';
import { findRedirection } from '../../gates/redirect/destination.js';
import { scratchFolder } from '../support/files.js';
import { createProject } from '../support/project.js';
import { agentOf } from '../support/agent.js';

const HOME = (process.env.HOME = scratchFolder());
const rules = (...pairs) => ({ rules: pairs.map(([from, to]) => ({ from, to })) });

testGate(redirect, {
  test,
  options: {
    rules: [
      { from: '~/.claude', to: '~/dotfiles/.claude', why: 'It is a copy.' },
      { from: '~/.claude/projects/*/memory/', to: '~/memory' },
      { from: 'packages/*/dist/**', to: 'packages/*/src' },
      { from: 'docs/generated', to: 'docs' },
      { from: 'CLAUDE.md', to: 'AGENTS.md' },
    ],
  },
  pass: [
    { write: '~/dotfiles/.claude/settings.json' },
    { write: '~/.claude.json' },
    { write: 'packages/a/b/dist/x.js' },
    { write: 'docs/guide.md' },
    { read: '~/.claude/settings.json' },
    { run: 'cp ~/.claude/a.md notes.md' },
    { name: 'moving a file to where it belongs', run: 'mv ~/.claude/a.md ~/dotfiles/.claude/a.md' },
    { name: '`to` inside `from`', options: rules(['site', 'site/src']), write: 'site/src/a.md' },
    { name: 'rules in a circle', options: rules(['a', 'b'], ['b', 'a']), write: 'a/x' },
  ],
  deny: [
    {
      write: '~/.claude/skills/a/SKILL.md',
      says: [`write to ${HOME}/dotfiles/.claude/skills/a/SKILL.md`, 'Why: It is a copy.'],
      reason: 'deny-redirect',
    },
    { write: '~/.claude/projects/-repo/memory/메모.md', says: `write to ${HOME}/memory/메모.md` },
    { write: 'packages/ui/dist/deep/a.js', says: 'write to packages/ui/src/deep/a.js' },
    { write: 'docs/generated/a.md', says: 'write to docs/a.md' },
    { write: 'src/../CLAUDE.md', says: 'write to AGENTS.md' },
    { delete: '~/.claude/old.md', says: `Only if the original should go too, remove ${HOME}/dotfiles/.claude/old.md` },
    { run: 'cd ~/.claude && echo x >> CLAUDE.md', says: `${HOME}/dotfiles/.claude/CLAUDE.md` },
    { run: 'mv ~/.claude/a.md elsewhere.md' },
    {
      run: 'touch docs/generated/a docs/generated/b docs/generated/c docs/generated/d docs/generated/e docs/generated/f',
      says: '1 more',
    },
    { name: 'a chain names its end', options: rules(['a', 'b'], ['b', 'c']), write: 'a/x', says: 'write to c/x' },
    {
      name: 'a name beats a star',
      options: rules(['p/*', 'any'], ['p/ui', 'ui']),
      write: 'p/ui/x',
      says: 'write to ui/x',
    },
  ],
});

describe('with links', () => {
  function destination(link, target, file) {
    const root = scratchFolder({ [`${target}/a`]: '' });
    symlinkSync(target, `${root}/${link}`);
    const named = `${root}/${file}`;
    return findRedirection([{ from: 'copy', to: 'original' }], root, { named, path: realPath(named) })?.path.slice(
      root.length + 1,
    );
  }

  test.each([
    ['copy', 'original', 'copy/a', 'original/a'],
    ['copy', 'original', 'original/a', undefined],
    ['original', 'copy', 'original/a', undefined],
    ['alias', 'copy', 'alias/new', 'original/new'],
    ['alias', 'original', 'alias/a', undefined],
  ])('%s links to %s: %s goes to %s', (link, target, file, expected) =>
    expect(destination(link, target, file)).toBe(expected),
  );
});

test.each([
  [['a', 'b/*'], 'more stars'],
  [['a/**/b', 'c'], 'one * in a segment'],
  [['a', 'a/'], 'the same'],
])('the rule %j is a fault of the config', (pair, cause) => {
  const project = createProject({ config: { version: 1, gates: { redirect: rules(pair) } } });
  expect(agentOf(project).write('x.md').reason).toContain(cause);
});
