import { readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentOf, HOSTS } from '../../support/agent.js';
import { scratchFolder } from '../../support/files.js';
import { bareProject, createProject } from '../../support/project.js';

function probe(project, args, options) {
  const { stdout, stderr, status } = project.cli(['probe', '--json', ...args], options);
  expect(stderr).toBe('');
  return { ...JSON.parse(stdout), status };
}

describe('probe', () => {
  test.each(HOSTS)('shows the actions, verdicts and reply of %s, and leaves only a log record', (host) => {
    const project = createProject({ hosts: [host] });
    const result = probe(project, ['write', 'src/new.ts']);
    expect(result).toMatchObject({
      status: 0,
      host,
      verdict: 'deny',
      actions: [{ kind: 'write', path: project.path('src/new.ts') }],
    });
    expect(result.gates.map(({ gate, decision }) => `${gate} ${decision}`)).toEqual([
      'self-protect pass',
      'required-reads deny',
      'preflight-sheet deny',
    ]);
    expect(JSON.stringify(result.reply)).toContain('docs/rules.md');
    expect(project.has('src/new.ts')).toBe(false);
    expect(readdirSync(project.path('.preflight/state/sessions'))).toEqual([]);
    expect(project.log()).toMatchObject([{ source: 'probe', outcome: 'deny', host }]);
  });

  test('neither runs a command nor touches a real session', () => {
    const project = createProject({ hosts: ['claude'] });
    const agent = agentOf(project);
    agent.write('src/a.ts');
    const journal = `.preflight/state/sessions/${agent.id}.jsonl`;
    const before = project.read(journal);
    expect(probe(project, ['shell', 'touch made.txt']).verdict).toBe('pass');
    expect(probe(project, ['read', 'docs/rules.md']).verdict).toBe('pass');
    expect(project.has('made.txt')).toBe(false);
    expect(project.read(journal)).toBe(before);
  });

  test('takes paths and commands from the working folder', () => {
    const project = createProject({ hosts: ['cursor'] });
    const cwd = project.path('src');
    expect(probe(project, ['write', 'a.ts'], { cwd }).verdict).toBe('deny');
    expect(probe(project, ['shell', 'rm a.ts'], { cwd }).verdict).toBe('deny');
  });

  test('judges --content, and holds the verdict to --expect', () => {
    const project = createProject({
      hosts: ['claude'],
      config: { gates: { frontmatter: { rules: [{ paths: ['*.md'], require: ['name'] }] } } },
    });
    expect(probe(project, ['write', 'x.md', '--content=---\nname: x\n---\n', '--expect', 'pass']).status).toBe(0);
    expect(probe(project, ['write', 'x.md', '--content', 'bare', '--expect', 'pass'])).toMatchObject({
      status: 1,
      verdict: 'deny',
    });
  });

  test('does not call it a pass when the hooks are off or the package is missing', () => {
    const project = createProject({ hosts: ['claude'] });
    expect(probe(project, ['write', 'src/a.ts'], { env: { HOOKS_OFF: '1' } })).toMatchObject({
      status: 1,
      verdict: 'unjudged',
    });
    rmSync(project.path('node_modules/preflight-gate'));
    expect(probe(project, ['write', 'src/a.ts'])).toMatchObject({
      status: 1,
      unjudged: expect.stringContaining('not installed'),
    });
  });

  test('goes through the personal hook with --user, and cleans up there', () => {
    const home = scratchFolder();
    const project = bareProject({}, { env: { HOME: home, XDG_CONFIG_HOME: `${home}/.config`, CLAUDE_CONFIG_DIR: '' } });
    project.cli(['init', '--user', '--host', 'claude', '--preset', 'no-commit']);
    expect(probe(project, ['shell', 'git commit -m x', '--user']).verdict).toBe('deny');
    expect(probe(project, ['shell', 'git status', '--user']).verdict).toBe('pass');
    expect(readdirSync(`${home}/.config/preflight/state/sessions`)).toEqual([]);
  });

  test('prints control characters as text', () => {
    const { stdout } = createProject({ hosts: ['claude'] }).cli(['probe', 'write', 'src/\x1b[2Jx.ts']);
    expect(stdout).toContain('write src/\\u001b[2Jx.ts');
    expect(stdout).not.toContain('\x1b');
    expect(stdout).toContain('Denied.');
  });

  test.each([
    [['delete', 'x'], 2, 'read, write or shell'],
    [['read', 'x', '--host', 'emacs'], 2, '--host takes'],
    [['read', 'x', '--content', 'y'], 2, 'write only'],
    [['read', 'x', '--host', 'gemini'], 1, 'No hook is registered for gemini'],
  ])('refuses %j', (args, status, message) => {
    expect(createProject({ hosts: ['claude'] }).cli(['probe', ...args])).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});
