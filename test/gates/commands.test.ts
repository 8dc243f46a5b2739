import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import commands from '../../gates/commands.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { createProject } from '../support/project.js';
import { SHELL_CASES, SHELL_FILES } from '../support/shell.js';

const rules = [
  { run: ['git commit', 'svn ci'], instead: 'Leave the changes staged.', reason: 'deny-commit' },
  { run: 'pip3 install', instead: '먼저 nix shell을 쓰세요.', reason: 'deny-pip' },
  { run: '  git  reset --hard ' },
];
const strict = { strict: true };
const unsupported = (run, says) => ({ run, says, options: strict, reason: 'deny-unsupported-shell' });

testGate(commands, {
  test,
  options: { rules },
  pass: [
    { run: 'git add commit && echo "git commit"' },
    { run: 'git commit --help' },
    { run: 'git reset --soft HEAD~1' },
    { run: 'bash scripts/release.sh; make; $X; git ci' },
    { run: 'echo "unclosed' },
    { write: 'src/git commit' },
    { run: 'pnpm test && cargo build && git push origin "$BRANCH"; rm "$FILE"; docker "$X"', options: strict },
  ],
  deny: [
    {
      run: 'ls && git -C x commit -m y',
      reason: 'deny-commit',
      says: ['`git commit` is not allowed', 'Leave the changes staged.', 'Nothing in'],
    },
    { run: 'svn commit', reason: 'deny-commit' },
    { run: 'python -m pip install x; git commit', says: ['Leave the changes staged.', '먼저 nix shell을 쓰세요.'] },
    { run: 'git reset --hard', reason: 'deny-command', says: 'ask the user' },
    { run: 'git commit -m x\nif', reason: 'deny-commit' },
    { run: 'make setup && pip install x', options: strict, reason: 'deny-pip' },
    {
      run: 'git commit -m "unclosed',
      options: strict,
      reason: 'deny-invalid-shell',
      says: 'unterminated double quote',
    },
    unsupported('bash scripts/release.sh', ['`scripts/release.sh`', '`git commit`']),
    unsupported('make', '`make`'),
    unsupported('node -e 1', '`node`'),
    unsupported('"$PIP" install x', '$... install x'),
    unsupported('git ci', '`git ci`'),
    unsupported('pip "$ACTION" x', 'only at run time'),
  ],
});

describe('through the built hook', () => {
  test.each(HOSTS)('%s is denied a forbidden command, and the log gives the reason', (host) => {
    const project = createProject({ config: { version: 1, gates: { commands: { rules } } } });
    expect(agentOf(project, host).run('touch ran && git commit -m x').reason).toContain('Leave the changes staged.');
    expect(project.has('ran')).toBe(false);
    expect(project.log('--outcome', 'deny')).toMatchObject([{ gate: 'commands', reason: 'deny-commit' }]);
  });

  test('every shell case gets its verdict', () => {
    const gates = { commands: { rules }, 'required-reads': { files: ['docs/rules.md'] } };
    const agent = agentOf(createProject({ config: { version: 1, maxDeny: 1000, gates }, files: SHELL_FILES }));
    const wrong = SHELL_CASES.filter(({ command, commit, pipInstall, writes, kind }) => {
      const expected =
        commit === true || pipInstall === true || writes.some((path) => /^(src|packages|scripts)\//.test(path));
      // The labels leave these open. Each but the missing patch names guarded files clearly enough.
      const seenAnyway = kind === 'write-opaque' && !command.startsWith('git apply');
      return agent.ask({ kind: 'run', command }).denied !== (expected || seenAnyway);
    });
    expect(wrong).toEqual([]);
  });

  test('a shell write gets the same denial as the write tool, and standard error is no file', () => {
    const agent = agentOf(createProject());
    expect(agent.run("sed -i 's/1/2/' src/a.ts").reason).toBe(agent.write('src/a.ts').reason ?? 'a denial');
    expect(agent.run('echo retrying >&2').denied).toBe(false);
  });

  test('the required read and the sheet can both be done in the shell', () => {
    const agent = agentOf(createProject(), 'codex');
    agent.run('cat docs/rules.md | wc -l');
    expect(
      agent.run(`cat > '${agent.sheet}' <<'E'\nDRY: src/math.ts :: calculateSceneBounds\nCARD: C3\nUI: none\nE`).denied,
    ).toBe(false);
    expect(agent.run('echo >> src/a.ts').reason).toContain('docs/rules.md');
    agent.run("sed -n '1,200p' docs/rules.md");
    expect(agent.run('echo >> src/a.ts').denied).toBe(false);
  });

  test('400 KB of unclosed substitutions is refused', () => {
    expect(agentOf(createProject()).ask({ kind: 'run', command: 'echo "$('.repeat(50_000) }).reason).toContain(
      '64 levels',
    );
  });
});
