import { describe, expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { createProject, STANDARD_CONFIG } from '../support/project.js';

const files = Object.fromEntries(
  Array.from({ length: 2500 }, (_, i) => [`src/many/f${i}.ts`, `export const v${i} = 1;\n`]),
);
const project = createProject({ files, hosts: ['claude'] });
const COMMITS = { commands: { rules: [{ run: 'git commit' }] } };
const UNPROTECTED = { 'self-protect': { mode: 'off' } };

function answer(gates, command) {
  project.write({ 'preflight.config.json': { version: 1, gates } });
  return agentOf(project).ask({ kind: 'run', command });
}

test('a loop that only reads 2,500 files passes', () => {
  const command = 'for f in src/many/*.ts; do echo "== $f"; head -3 "$f" | grep -c x; done';
  expect(answer({ ...STANDARD_CONFIG.gates, ...COMMITS }, command).reason).toBeUndefined();
});

describe('past a limit', () => {
  const loop = (body) => `for a in src/many/*; do for b in src/many/*; do ${body}; done; done`;
  const deep = `${'echo $('.repeat(65)}ls${')'.repeat(65)}`;

  test.each([
    ['reading', { ...STANDARD_CONFIG.gates, ...COMMITS }, loop('cmp $a $b'), undefined],
    ['reading into a file that is named', STANDARD_CONFIG.gates, `${loop('cmp $a $b')} > notes.txt`, undefined],
    ['a forbidden command', COMMITS, `${loop('cmp $a $b')}; git commit`, 'git commit'],
    ['writing', STANDARD_CONFIG.gates, loop('cat $a > $b'), 'too large'],
    ['writing, where only commands are judged', { ...UNPROTECTED, ...COMMITS }, loop('cat $a > $b'), undefined],
    ['a command that the loop picks', { ...UNPROTECTED, ...COMMITS }, loop('git $b'), 'too large'],
    ['a line that is not parsed', { ...UNPROTECTED, ...COMMITS }, deep, 'too large'],
    ['the same, where no gate denies', { ...UNPROTECTED, heredoc: {} }, deep, undefined],
  ])('%s', (_, gates, command, says) => {
    expect(answer(gates, command).reason).toEqual(says && expect.stringContaining(says));
    expect(project.log().at(-1).actions[0]).toMatchObject({ cause: 'limit' });
  });
});
