import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentOf, HOSTS, registeredCommand } from '../support/agent.js';
import { PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { createProject, REAL_PROCESSES } from '../support/project.js';
import { COMMIT, CONFIG, filesUnder, opensEventually, WRITE } from './support.js';

const RULE = '.cursor/rules/a.mdc';
// Hooks write a damaged code cache anew, so one folder serves every test.
const cache = scratchFolder();

function readyAgent() {
  const project = createProject({
    config: CONFIG,
    files: { [RULE]: 'x\n' },
    env: { XDG_CACHE_HOME: cache },
    hosts: ['claude'],
  });
  const agent = agentOf(project);
  agent.read(RULE);
  agent.comply();
  agent.ask(COMMIT);
  return { project, agent };
}

const middle = (bytes) => Math.floor(bytes.length * 0.4);
const DAMAGE = {
  torn: (bytes) => bytes.subarray(0, middle(bytes)),
  emptied: () => '',
  'zeroed in part': (bytes) => bytes.fill(0, middle(bytes), Math.min(bytes.length, middle(bytes) + 64)),
  'replaced by other JSON': () =>
    'null\n[]\n{"v":1}\n{"v":1,"key":"denials required-reads","value":7}\n{"v":1,"key":"file docs/rules.md","value":{"lines":3}}\n',
  'altered but well-formed': (bytes) =>
    Buffer.from(bytes.toString('latin1').replace('"commit"', '"commix"').replace('git commit', 'git commix'), 'latin1'),
};

test.each(Object.keys(DAMAGE))(
  'with every journal, log, index, snapshot and code cache %s, the gates still work',
  (name) => {
    const { project, agent } = readyAgent();
    // Only a real process writes and reads code caches.
    Object.assign(project.env, REAL_PROCESSES);
    agent.ask(COMMIT);
    agent.ask(WRITE);
    const files = [...filesUnder(cache), ...filesUnder(project.path('.preflight/state'))].filter(
      (path) => !path.endsWith('.md'),
    );
    expect(files.map((path) => path.split('.').at(-1))).toEqual(expect.arrayContaining(['bin', 'snapshot', 'jsonl']));
    for (const path of files) writeFileSync(path, DAMAGE[name](readFileSync(path)));

    expect(agent.ask(COMMIT).denied).toBe(true);
    expect(agentOf(project).ask(WRITE).reason).toContain(RULE);
    for (const file of [RULE, 'docs/rules.md']) agent.read(file);
    expect(agent.ask(WRITE)).toMatchObject({ reason: undefined, notice: undefined });
    expect(project.log().at(-1)).toMatchObject({ outcome: 'attempt', session: agent.id });
  },
);

test('a torn last line costs no record before or after it', () => {
  const { project, agent } = readyAgent();
  const logged = project.log().length;
  for (const path of filesUnder(project.path('.preflight/state')).filter((file) => file.endsWith('.jsonl')))
    writeFileSync(path, '{"v":1,"key":"comp', { flag: 'a' });
  expect(agent.ask(WRITE).denied).toBe(false);
  agent.compact();
  expect(agent.ask(WRITE).reason).toContain('compacted');
  expect(project.log()).toHaveLength(logged + 2);
});

test("a lock that a killed hook left behind doesn't change an answer", () => {
  const { project, agent } = readyAgent();
  for (const path of filesUnder(project.path('.preflight/state'))) mkdirSync(`${path}.lock`);
  project.write({ '.cursor/rules/b.mdc': 'new\n' });
  expect(agent.ask(WRITE).reason).toContain('.cursor/rules/b.mdc');
  agent.read('.cursor/rules/b.mdc');
  expect(agent.ask(WRITE).denied).toBe(false);
});

// Each spoils the state folder, and returns what to put before the hook's command.
const UNWRITABLE = {
  'is a file'(state) {
    rmSync(state, { recursive: true });
    writeFileSync(state, '');
    return '';
  },
  'is full': () => 'ulimit -f 0; ',
  'is read-only'(state) {
    for (const path of filesUnder(state)) chmodSync(path, 0o444);
    // Permissions bind root only without this capability.
    return process.getuid?.() === 0 ? 'setpriv --bounding-set -dac_override ' : '';
  },
};

test.each(Object.keys(UNWRITABLE))('when the state folder %s, prohibitions hold and procedural gates warn', (name) => {
  const project = createProject({ config: CONFIG });
  agentOf(project, 'claude', { session: 's' }).start();
  const command = UNWRITABLE[name](project.path('.preflight/state')) + registeredCommand(project, 'claude');
  const agent = agentOf(project, 'claude', { session: 's', command });
  expect(agent.ask(COMMIT).denied).toBe(true);
  expect(agent.ask(WRITE)).toMatchObject({
    denied: false,
    context: expect.stringContaining('docs/rules.md'),
    notice: expect.stringContaining("can't be written"),
  });
});

test('a log that cannot be written changes no verdict', () => {
  const project = createProject({ config: CONFIG, files: { '.preflight/state/audit': 'a file in the way' } });
  const agent = agentOf(project);
  expect([agent.ask(COMMIT).denied, agent.ask(WRITE).denied, opensEventually(agent)]).toEqual([true, true, true]);
});

test.each(HOSTS)('the first launcher format drives this package (%s)', (host) => {
  const project = createProject({ config: CONFIG, files: {} });
  cpSync(
    join(PACKAGE_ROOT, 'test/fixtures/release-0.1.0/project/dot-preflight/hook.cjs.txt'),
    project.path('.preflight/hook.cjs'),
  );
  const agent = agentOf(project, host);
  expect([agent.ask(COMMIT).denied, agent.ask(WRITE).denied]).toEqual([true, true]);
  agent.comply();
  expect(agent.ask(WRITE).denied).toBe(false);
});

test('a same-length edit of a bundle is noticed, and a half-installed package passes with a warning', () => {
  const project = createProject({ config: CONFIG });
  const installed = project.path('node_modules/preflight-gate');
  rmSync(installed);
  cpSync(join(PACKAGE_ROOT, 'dist'), `${installed}/dist`, { recursive: true });
  const reason = () => agentOf(project).ask(WRITE).reason;
  expect(reason()).toContain('in full');
  writeFileSync(
    `${installed}/dist/engine.cjs`,
    readFileSync(`${installed}/dist/engine.cjs`, 'utf8').replace(' in full', ' in toto'),
  );
  expect(reason()).toContain('in toto');
  rmSync(`${installed}/dist/engine.cjs`);
  expect(agentOf(project).ask(WRITE)).toMatchObject({
    denied: false,
    notice: expect.stringContaining('could not start'),
  });
});
