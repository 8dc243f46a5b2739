import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentOf, HOSTS } from '../support/agent.js';
import { emptyHome } from '../support/doctor.js';
import { PACKAGE_ROOT } from '../support/files.js';
import { createProject } from '../support/project.js';
import { WRITE } from './support.js';

const CLI = `${PACKAGE_ROOT}/dist/preflight.cjs`;

describe('`off` where no byte can be written', () => {
  const off = (project, ...args) =>
    spawnSync('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, CLI, 'off', ...args], {
      cwd: project.root,
      encoding: 'utf8',
    });

  test.each([{}, { '.preflight/state/HOOKS_OFF': 'until: 2020-01-01T00:00Z\n' }])('switches off, given %j', (files) => {
    const project = createProject({ hosts: ['claude'], files });
    expect(off(project, '--for', '30m')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('until you run `preflight on`'),
      stderr: expect.stringContaining('has no end'),
    });
    expect(agentOf(project).ask(WRITE).denied).toBe(false);
    expect(project.read('.preflight/state/.gitignore')).toBe('*\n');
    project.cli(['on']);
    expect(agentOf(project).ask(WRITE).denied).toBe(true);
  });

  test("falls back on the team's switch if there can be no state folder", () => {
    const project = createProject({ hosts: ['claude'], files: { '.preflight/state': 'a file' } });
    expect(off(project)).toMatchObject({ status: 0, stderr: expect.stringContaining("Don't commit") });
    expect(project.has('.preflight/HOOKS_OFF')).toBe(true);
  });
});

test.each(['SIGINT', 'SIGTERM'])('%s ends doctor in the middle of its work', async (signal) => {
  // An index of rule files takes a lock, and with that loads the library that once held signals back.
  const project = createProject({
    hosts: ['claude'],
    config: { gates: { 'required-reads': { files: ['.cursor/rules/*.mdc'] } } },
    files: { '.cursor/rules/a.mdc': 'A rule.\n' },
  });
  const name = signal.slice(3);
  project.write({ '.preflight/hook.cjs': `require('child_process').execSync('kill -${name} ' + process.env.DOCTOR)` });
  const child = spawn('sh', ['-c', 'DOCTOR=$$ exec "$@"', 'sh', process.execPath, CLI, 'doctor'], {
    cwd: project.root,
    env: { ...process.env, ...emptyHome() },
  });
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  expect([await once(child, 'close'), stdout]).toEqual([[null, signal], '']);
});

test('status says why a switch in UTF-16 never ends', () => {
  const files = { '.preflight/HOOKS_OFF': Buffer.from('\ufeffuntil: 2020-01-01T00:00Z\r\n', 'utf16le') };
  const { stdout } = createProject({ hosts: ['claude'], files }).cli(['status']);
  expect(stdout).toMatch(/Hooks are off[^]*not UTF-8.*Save it as UTF-8/);
});

describe('a launcher whose policy is gone', () => {
  function orphaned(options) {
    const project = createProject(options);
    renameSync(project.path('preflight.config.json'), project.path('preflight.config.json.bak'));
    return project;
  }

  test.each(HOSTS)('lets %s through, says so and logs it', (host) => {
    const project = orphaned();
    const agent = agentOf(project, host);
    expect(JSON.stringify(agent.start().reply)).toContain('preflight.config.json is missing');
    const { denied, reply } = agent.ask(WRITE);
    expect([denied, JSON.stringify(reply)]).toEqual([false, expect.stringContaining('is missing')]);
    expect(project.log()).toMatchObject([{ host, outcome: 'off', reason: 'policy-missing' }]);
  });

  test('is named by status, and can be disabled', () => {
    const project = orphaned({ hosts: ['claude'] });
    expect(project.cli(['status']).stdout).toMatch(/^Hooks have no policy[^]*preflight\.config\.json is missing/);
    expect(project.cli(['disable']).stdout).toContain('Took our entries out');
  });

  test('is noticed when it is the personal one', () => {
    const project = createProject({ hosts: [], config: {}, env: emptyHome() });
    project.cli(['init', '--user', '--host', 'claude']);
    const folder = `${project.env.XDG_CONFIG_HOME}/preflight`;
    const agent = agentOf(project, 'claude', { command: `node "${folder}/hook.cjs" claude` });
    expect(agent.ask(WRITE).notice).toBeUndefined();
    rmSync(`${folder}/config.json`);
    expect(agent.ask(WRITE).notice).toContain('config.json is missing');
  });
});
