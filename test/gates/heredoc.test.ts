import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import gate from '../../gates/heredoc.js';
import { originalCommand } from '../../gates/heredoc/moved-command.js';
import { agentOf } from '../support/agent.js';
import { scratchFolder } from '../support/files.js';
import { createProject } from '../support/project.js';

const BODY = 'a $name `echo b` \\$c \\\\ \'d\' "e" !f 한글\r\n\ttab\n'.repeat(200);
const heredoc = (target, body = BODY) => `cat > ${target} <<'EOF'\n${body}EOF`;
const ofLength = (length) => heredoc('out', `${'x'.repeat(length - heredoc('out', '\n').length)}\n`);
const fileOf = (command) => command.slice(8, -1).replaceAll("'\\''", "'");

function setUp(gates = {}) {
  const env = { TMPDIR: scratchFolder({}, "it's temporary ") };
  const project = createProject({ config: { version: 1, gates: { heredoc: {}, ...gates } }, env });
  const agent = agentOf(project);
  return { project, agent, ask: (command) => agent.ask({ kind: 'run', command }) };
}

testGate(gate, {
  test,
  pass: [
    { name: 'a short heredoc is left alone', run: ofLength(6000) },
    { name: 'a long one is moved, and never denied', run: ofLength(6001), reason: 'rewrite-heredoc' },
  ],
});

describe('a rewritten command does the same as the original', () => {
  const { ask } = setUp();

  test.each([
    ['a quoted delimiter', heredoc('out')],
    ['expansion', `name=N; cat > out <<EOF\n${BODY}EOF\n`],
    ['stripped tabs', `cat <<-"END" | tee out >/dev/null\n${BODY}\tEND`],
    ['cd, a variable and a failure', `cd sub; name=kept\n${heredoc('../out')}\nfalse`],
  ])('%s', (_, original) => {
    const outcomeOf = (command) => {
      const cwd = scratchFolder({ 'sub/file': '' });
      const { stdout } = spawnSync('bash', ['-c', `${command}\necho "$? $name \${PWD#$0}"`, cwd], {
        cwd,
        encoding: 'utf8',
      });
      return { stdout, bytes: readFileSync(`${cwd}/out`, 'hex') };
    };
    const { command } = ask(original);
    expect(command).toMatch(/^source '.*'$/);
    expect(outcomeOf(command)).toEqual(outcomeOf(original));
    expect(originalCommand(command)).toBe(original);
  });
});

test('only a heredoc over 6,000 characters is moved', () => {
  const { ask } = setUp();
  expect(ask(ofLength(6001)).command).toBeDefined();
  for (const command of [
    ofLength(6000),
    `echo $((1 << 2)) ${'x'.repeat(7000)}`,
    `cat <<< x\nx\necho ${'x'.repeat(7000)}`,
  ]) {
    expect(ask(command)).toMatchObject({ denied: false, command: undefined });
  }
});

test('the file is private, the same for two deliveries, and pruned after a day', () => {
  const { ask } = setUp();
  const file = fileOf(ask(ofLength(7000)).command);
  expect(fileOf(ask(ofLength(7000)).command)).toBe(file);
  expect([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777]).toEqual([0o600, 0o700]);
  const fresh = fileOf(ask(ofLength(7001)).command);
  const past = new Date(Date.now() - 25 * 60 * 60 * 1000);
  utimesSync(file, past, past);
  ask(ofLength(7002));
  expect([existsSync(file), existsSync(fresh)]).toEqual([false, true]);
});

test('a folder that others can write to is not used', () => {
  const { ask } = setUp();
  chmodSync(dirname(fileOf(ask(ofLength(7000)).command)), 0o777);
  expect(ask(ofLength(7001))).toMatchObject({
    denied: false,
    command: undefined,
    notice: expect.stringContaining('not private'),
  });
});

test('other gates judge the original, before and after the call', () => {
  const { agent, project } = setUp({ 'required-reads': { files: ['docs/rules.md'] } });
  expect(agent.run(heredoc('src/long.ts')).reason).toContain('docs/rules.md');
  expect(agent.run(`${heredoc('notes.txt')}\ncat docs/rules.md`).command).toBeDefined();
  expect(agent.run(heredoc('src/long.ts')).denied).toBe(false);
  expect(project.read('src/long.ts')).toBe(BODY);
});

test('any other command is its own original', () => {
  const file = `${scratchFolder({ 'x.sh': 'ls' })}/x.sh`;
  const pruned = `/preflight-heredoc-0/v1-${'0'.repeat(32)}.sh`;
  for (const command of ['ls', `source '${file}'`, `source '${pruned}'`])
    expect(originalCommand(command)).toBe(command);
});
