import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { agentOf, sendToHook } from '../support/agent.js';
import { fuzzOptions } from '../support/fuzz.js';
import { createProject, REAL_PROCESSES, TRUE_SHEET } from '../support/project.js';
import { claudeBefore, claudeRead, COMMIT, CONFIG, opensEventually, runHook, startHook, WRITE } from './support.js';

Object.assign(process.env, REAL_PROCESSES);

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sourceFiles = (count) => Object.fromEntries(numbered(count, (index) => [`src/f${index}.ts`, 'x\n']));

test('64 hooks at once on one cold session: every reply is valid, every record kept, no prohibited call passes', async () => {
  const rules = numbered(4, (index) => `src/f${index}.ts`);
  const project = createProject({
    files: sourceFiles(56),
    config: { gates: { 'required-reads': { files: rules }, 'read-before-edit': {}, commands: CONFIG.gates.commands } },
  });
  const payloads = [
    ...numbered(56, (index) => claudeRead(project, `src/f${index}.ts`)),
    ...numbered(8, (index) => claudeBefore(project, COMMIT, `commit ${index}`)),
  ];
  const results = await Promise.all(payloads.map((payload) => runHook(project, payload)));

  expect(
    results.map(({ status, stdout }) => [status, JSON.parse(stdout).hookSpecificOutput?.permissionDecision]),
  ).toEqual(numbered(64, (index) => [0, index < 56 ? undefined : 'deny']));
  expect(project.log()).toHaveLength(64);
  expect(
    agentOf(project, 'claude', { session: 's' }).ask({ kind: 'run', command: 'sed -i s/x/y/ src/f*.ts' }).reason,
  ).toBeUndefined();
});

test('deliveries of one call at the same moment count once', async () => {
  const project = createProject({ config: CONFIG });
  const payload = claudeBefore(project, { ...WRITE, path: project.path('src/a.ts'), content: '' });
  const results = await Promise.all(numbered(6, () => runHook(project, payload)));
  expect(results.filter(({ stdout }) => stdout.includes('"deny"'))).toHaveLength(6);
  const agent = agentOf(project, 'claude', { session: 's' });
  expect(agent.ask({ ...WRITE, content: '' }).denied).toBe(true);
});

test('kill -9 at random points loses no finished record, and leaves every gate working', async () => {
  const project = createProject({
    files: { ...sourceFiles(24), '.cursor/rules/a.mdc': 'x\n' },
    config: { ...CONFIG, gates: { ...CONFIG.gates, 'read-before-edit': {} } },
  });
  const began = performance.now();
  await runHook(createProject({ config: CONFIG }), claudeBefore(project, COMMIT));
  const lifetime = performance.now() - began;

  const finished = [];
  for (const [index, share] of fc
    .sample(fc.integer({ min: 5, max: 100 }), { ...fuzzOptions(), numRuns: 24 })
    .entries()) {
    // A changed config and rule file make the hook rewrite its caches, which is when a kill could do harm.
    if (index % 2)
      project.write({
        'preflight.config.json': `${project.read('preflight.config.json')}\n`,
        '.cursor/rules/a.mdc': `${index}\n`,
      });
    const { child, ended } = startHook(project);
    child.stdin.end(
      JSON.stringify(
        index % 4 === 1
          ? claudeBefore(project, { ...WRITE, path: project.path('src/a.ts') })
          : claudeRead(project, `src/f${index}.ts`),
      ),
    );
    await Promise.race([ended, sleep((lifetime * share) / 100)]);
    child.kill('SIGKILL');
    if ((await ended).stdout && index % 4 !== 1) finished.push(`src/f${index}.ts`);
  }

  const agent = agentOf(project, 'claude', { session: 's' });
  expect(agent.ask(COMMIT).denied).toBe(true);
  expect(project.log('--outcome', 'allow').map(({ call }) => call)).toEqual(expect.arrayContaining(finished));
  agent.read('.cursor/rules/a.mdc');
  agent.comply(TRUE_SHEET);
  expect(agent.ask({ kind: 'run', command: `touch src/new.ts ${finished.join(' ')}` }).reason).toBeUndefined();
});

test('a payload that comes late, in pieces, on a pipe that stays open, is judged', async () => {
  const project = createProject({ config: CONFIG });
  const payload = Buffer.from(
    JSON.stringify(claudeBefore(project, { kind: 'run', command: 'git commit -m "{한글}"' })),
  );
  const { child, ended } = startHook(project);
  for (const [from, to] of [
    [0, payload.indexOf('글') + 1],
    [payload.indexOf('글') + 1, payload.indexOf('}') + 1],
    [payload.indexOf('}') + 1],
  ]) {
    await sleep(250);
    child.stdin.write(payload.subarray(from, to));
  }
  expect(await ended).toEqual({ status: 0, stdout: expect.stringMatching(/"deny".*git commit/) });
});

test('a silent stdin is denied, since it may hide a forbidden call, but not for good', async () => {
  const project = createProject({ config: { ...CONFIG, maxDeny: 1 } });
  const silent = async () => JSON.parse((await startHook(project, { host: 'cursor' }).ended).stdout);
  expect(await silent()).toMatchObject({
    permission: 'deny',
    user_message: expect.stringContaining('no complete payload'),
  });
  expect(await silent()).toMatchObject({ permission: 'allow', user_message: expect.stringContaining('not checked') });
});

test.each(['', 'not json', '[]', 'null', '{"hook_event_name":7}', '{"hook_event_name":"constructor"}'])(
  '%j on stdin passes, so that a change of format stops no one',
  (input) => {
    const project = createProject({ config: CONFIG, hosts: ['cursor', 'claude'] });
    expect(sendToHook(project, 'cursor', input).permission).not.toBe('deny');
    expect(sendToHook(project, 'claude', input).hookSpecificOutput).toBeUndefined();
  },
);

test('a reply larger than a pipe arrives whole', () => {
  const instead = '가'.repeat(100_000);
  expect(agentOf(createProject({ config: { gates: { 'read-only': { instead } } } })).ask(WRITE).reason).toContain(
    instead,
  );
});

test('with no home folder, the hook works without its code cache', () => {
  expect(
    opensEventually(
      agentOf(createProject({ config: CONFIG, env: { HOME: '', XDG_CACHE_HOME: '', XDG_CONFIG_HOME: '' } })),
    ),
  ).toBe(true);
});
