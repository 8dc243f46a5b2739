import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { projectSource } from '../../engine/policy/source.js';
import { adapters } from '../../hosts/index.js';
import { registrationFor } from '../../hosts/settings/registration.js';
import { HOSTS, sendToHook } from '../support/agent.js';
import { doctor } from '../support/doctor.js';
import { createProject } from '../support/project.js';
import { guardedWrite, hooksIn, testLinesUnder } from '../support/registered-lines.js';

const runInSh = (line, { env, ...options }) =>
  spawnSync('sh', ['-c', line], { encoding: 'utf8', ...options, env: { ...process.env, ...env } });

testLinesUnder(runInSh);

test("the packaged hooks.json is Cursor's registration", async () => {
  const text = `${JSON.stringify(registrationFor('cursor', projectSource('/')), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot('../../hooks.json');
});

test.each([
  ['has a merge conflict', (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> older\n`],
  ['is empty', () => ''],
  ['is not valid JavaScript', (text) => text.slice(0, -40)],
])('a launcher that %s passes with a warning, status names it, and init mends it', (cause, damage) => {
  const project = createProject({ hosts: ['cursor'] });
  project.write({ '.preflight/hook.cjs': damage(project.read('.preflight/hook.cjs')) });
  const { line, input, obey } = guardedWrite(project, 'cursor');
  expect(obey(runInSh(line, { cwd: project.root, input }))).toEqual({ notice: expect.stringContaining('damaged') });
  expect(project.cli(['status']).stdout).toMatch(
    new RegExp(`^Hooks have no working launcher[^]*\\.preflight/hook\\.cjs ${cause}.*preflight init`),
  );
  project.cli(['init']);
  expect(project.cli(['status']).stdout).toContain('Hooks are on.');
});

test('without a launcher, Cursor has the agent tell the person, and only once', () => {
  const project = createProject({ hosts: ['cursor'] });
  rmSync(project.path('.preflight/hook.cjs'));
  const toldAt = (name) => {
    const { command } = hooksIn(project, 'cursor').find(({ event }) => event === name);
    return sendToHook(project, 'cursor', {}, { command }).additional_context;
  };
  expect([toldAt('sessionStart'), toldAt('postToolUse')]).toEqual([
    expect.stringContaining('Tell the user'),
    undefined,
  ]);
  expect(JSON.parse(project.cli(['status', '--json']).stdout).problems).toEqual([expect.stringContaining('sparse')]);
});

test('the lines of the first release still work, doctor notes them, and init changes nothing else', () => {
  const hosts = HOSTS.filter((host) => host !== 'opencode');
  const project = createProject({ hosts });
  const files = hosts.map((host) => adapters[host].files.project);
  const current = files.map(project.read);
  for (const [at, host] of hosts.entries()) {
    const former = JSON.stringify(adapters[host].formerLine ?? `node .preflight/hook.cjs ${host}`);
    project.write({ [files[at]]: current[at].replace(/"node -e .* \w+"/g, () => former) });
  }
  const report = doctor(project);
  expect([report.status, report.problems, report.proofs.length]).toEqual([0, [], hosts.length]);
  for (const file of files) expect(report.text('command-outdated')).toContain(file);
  project.cli(['init']);
  expect(files.map(project.read)).toEqual(current);
});

test("probe understands the first release's package, which personal hooks keep until the next init", () => {
  const project = createProject({ hosts: ['claude'] });
  const trace = { probe: { actions: [], judgement: { notices: [], gates: [] }, roots: [project.root] } };
  project.write({
    '.preflight/hook.cjs': `console.error(${JSON.stringify(JSON.stringify(trace))}); console.log('{}')`,
  });
  expect(project.cli(['probe', 'read', 'src/a.ts'])).toMatchObject({ status: 0, stderr: '' });
});
