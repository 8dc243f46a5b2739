import { renameSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { adapters } from '../../hosts/index.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { commitAll, git } from '../support/files.js';
import { guardedWrite } from '../support/registered-lines.js';
import { startWine } from './rig/wine.js';

// The tests follow one project from `init` on, in order.

const BOUNDS = `/** The box around some points. */
export function calculateSceneBounds(points: { x: number; y: number }[]) {
  const left = Math.min(...points.map((point) => point.x));
  const right = Math.max(...points.map((point) => point.x));
  const top = Math.min(...points.map((point) => point.y));
  const bottom = Math.max(...points.map((point) => point.y));
  return { left, top, width: right - left, height: bottom - top };
}
`;
const COPY = BOUNDS.replace('calculateSceneBounds', 'boxAround');
const FILES = {
  'package.json': '{ "name": "my-repo" }\n',
  'AGENTS.md': '# Rules\n\nReuse what exists.\nKeep files small.\n',
  'PRODUCT_TOOLS_AGENT_HUB.md': '# Hub\n\n## C1. Scene bounds\n\n- `src/math.ts :: calculateSceneBounds`\n',
  'src/math.ts': BOUNDS,
  'src/a.ts': 'export const a = 1;\nexport const b = 2;\n',
};
const SHEET = 'DRY: src\\math.ts :: calculateSceneBounds\r\nCARD: C1\r\nUI: none\r\n';

let wine, project;
const json = (args, status = 0) => {
  const result = project.cli([...args, '--json']);
  expect(result, result.stdout).toMatchObject({ status, stderr: '' });
  return JSON.parse(result.stdout);
};
const shell = (agent, command) => agent.ask({ kind: 'run', command });

beforeAll(() => {
  wine = startWine();
  project = wine.project('My Repo', FILES);
});
afterAll(() => wine?.stop());

test('init sets up Windows defaults, and doctor gets through the hosts that can use cmd', () => {
  expect(project.cli(['init', '--host', 'codex,opencode'])).toMatchObject({ status: 0, stderr: '' });
  expect(project.read('preflight.config.json')).toContain('heredoc');
  expect(json(['status']).root).toBe('C:/My Repo');
  const { findings, proofs } = json(['doctor']);
  expect(findings.filter(({ level }) => level !== 'note')).toEqual([]);
  expect(proofs.map(({ host }) => host)).toEqual(['codex', 'opencode']);
  expect(proofs[0].steps.join()).toContain('wrote a sheet');
});

test("probe doesn't vouch for a line whose shell it lacks", () => {
  expect(project.cli(['init', '--host', HOSTS.join()]).status).toBe(0);
  const probe = project.cli(['probe', 'write', 'src\\n.ts', '--host', 'gemini']);
  expect(probe).toMatchObject({ status: 1, stderr: expect.stringContaining('PowerShell, which is not installed') });
});

test('after a new checkout, with CRLF in the launcher and the settings, init has nothing to change', () => {
  commitAll(project.root);
  for (const file of git(project.root, 'ls-files').trim().split('\n')) rmSync(project.path(file));
  git(project.root, 'checkout', '.');
  for (const file of ['.preflight/hook.cjs', adapters.cursor.files.project])
    expect(project.read(file)).toContain('\r\n');
  expect(project.cli(['init']).status).toBe(0);
  expect(git(project.root, 'status', '--porcelain')).toBe('');
});

describe.each(HOSTS)('under cmd, the line of %s', (host) => {
  test('denies from a subfolder, and passes with a warning without its launcher', () => {
    const { line, input, obey } = guardedWrite(project, host, { content: 'x'.repeat(200_000) });
    const send = () => obey(wine.run(line, { cwd: project.path('src'), input }));
    expect(send()).toEqual(expect.objectContaining({ reason: expect.stringContaining('AGENTS.md') }));
    renameSync(project.path('.preflight'), project.path('gone'));
    try {
      expect(send()).toEqual(expect.objectContaining({ notice: expect.stringContaining('hook.cjs is missing') }));
    } finally {
      renameSync(project.path('gone'), project.path('.preflight'));
    }
  });
});

test.each(['claude', 'cursor'])('an agent of %s reads, writes its sheet and edits a CRLF file', (host) => {
  const agent = agentOf(project, host);
  expect(agent.start().context).toContain('AGENTS.md');
  expect(agent.write('src/n.ts').denied).toBe(true);
  for (const file of ['AGENTS.md', 'PRODUCT_TOOLS_AGENT_HUB.md', 'src/math.ts', 'src/a.ts']) agent.read(file);
  expect(agent.write(agent.sheet, SHEET).reason).toBeUndefined();
  expect(agent.edit('src/a.ts', 'a = 1', 'a = 3').reason).toBeUndefined();
  const copy = agent.write('src/copy.ts', COPY);
  rmSync(project.path('src/copy.ts'), { force: true });
  expect(copy.reason ?? copy.context).toContain('calculateSceneBounds');
  expect(agent.stop().sentBack).toBeUndefined();
  git(project.root, 'checkout', 'src');
});

test.each([
  'cd C:\\; echo x > "My Repo/src/n.ts"',
  'cd C:\\ && echo x > "My Repo\\src\\n.ts"',
  'cd "C:\\My Repo\\src\\"; echo x > n.ts',
  'echo x > "src\\n.ts"',
  'echo x > "/c/My Repo/src/n.ts"',
  'echo x > "\\My Repo\\src\\n.ts"',
  'Set-Location \\; Set-Content "My Repo\\src\\n.ts" x',
  'cd ..; del "c:\\My Repo\\src\\a.ts"',
  'Remove-Item "\\\\?\\C:\\My Repo\\src\\a.ts"',
  'rm src\\a.ts -Force',
  'cmd /c "cd /d src & del /q a.ts"',
])('%s is a guarded write', (command) =>
  expect(shell(agentOf(project, 'cursor'), command).reason).toContain('AGENTS.md'),
);

test.each(['cd C:\\; echo x > out.txt', 'dir src\\ > NUL', 'Get-ChildItem src 2>$null'])('%s passes', (command) =>
  expect(shell(agentOf(project, 'cursor'), command).reason).toBeUndefined(),
);

test.each([
  ['cursor', 'type AGENTS.md'],
  ['codex', 'Get-Content .\\AGENTS.md'],
])('on %s, %s earns a read', (host, command) => {
  const agent = agentOf(project, host);
  agent.run(command, project.read('AGENTS.md'));
  const { reason } = agent.write('src/n.ts');
  expect(reason).toContain('DRY');
  expect(reason).not.toMatch(/AGENTS\.md|hook\.cjs/);
});

test('find, from a subfolder', () => {
  const { stdout, status } = project.cli(['find', 'scene bounds'], { cwd: project.path('src') });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/src\/math\.ts.*calculateSceneBounds/)]);
  expect(stdout).not.toContain('\r');
});

test('verify passes an honest change, and names a copied function and its line', () => {
  project.write({ 'src/a.ts': `${project.read('src/a.ts')}export const c = 3;\r\n` });
  expect(json(['verify', '--base', 'HEAD']).findings).toEqual([]);
  project.write({ 'src/box.ts': COPY.replaceAll('\n', '\r\n') });
  expect(json(['verify', '--base', 'HEAD']).findings).toEqual([
    expect.objectContaining({ file: 'src/box.ts', line: 2, message: expect.stringContaining('calculateSceneBounds') }),
  ]);
  rmSync(project.path('src/box.ts'));
});

test('off lets a write through and logs it, and on ends that', () => {
  const ask = () => agentOf(project, 'gemini').ask({ kind: 'write', path: 'src/n.ts' }).denied;
  expect(json(['off', '--for', '1h']).file).toBe('.preflight/state/HOOKS_OFF');
  expect(ask()).toBe(false);
  expect(project.cli(['on']).status).toBe(0);
  expect(ask()).toBe(true);
  expect(project.cli(['log', '--json']).stdout).toContain('"hooks-off"');
});

test("personal hooks, kept under the user's profile, apply the project's policy", () => {
  expect(project.cli(['init', '--user', '--host', 'codex', '--preset', 'no-commit'])).toMatchObject({ status: 0 });
  expect(json(['probe', 'shell', 'git commit -m x', '--user']).verdict).toBe('deny');
  expect(json(['probe', 'write', 'src\\n.ts', '--user']).verdict).toBe('deny');
});
