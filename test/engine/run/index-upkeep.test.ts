import { mkdirSync, readFileSync, utimesSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { agentOf, registeredCommand } from '../../support/agent.js';
import { commitAll, scratchFolder } from '../../support/files.js';
import { createProject, projectAt, REAL_PROCESSES, STANDARD_FILES } from '../../support/project.js';
import { pathWhereGit } from '../../support/search.js';

const INDEX = '.preflight/state/cache/search-index.bin';
const ASKED_FOR = { ...REAL_PROCESSES, PREFLIGHT_BACKGROUND_INDEX: '' };

/** An environment in which each background process notes that it has started, and its priority when it ends. */
function watched() {
  const folder = scratchFolder({
    'watch.cjs': `const { appendFileSync } = require('node:fs');
      const children = require('node:child_process'), { spawn } = children;
      children.spawn = (...args) => (args[2]?.detached && appendFileSync(__dirname + '/started', '\\n'), spawn(...args));
      if (/background-refresh/.test(process.argv[1]))
        process.on('exit', () => appendFileSync(__dirname + '/ended', require('node:os').getPriority() + '\\n'));`,
    started: '',
    ended: '',
  });
  const lines = (name) => readFileSync(`${folder}/${name}`, 'utf8').split('\n').slice(0, -1);
  return {
    env: { ...ASKED_FOR, NODE_OPTIONS: `--require ${folder}/watch.cjs` },
    started: () => lines('started').length,
    ended: () => lines('ended'),
    allEnded: () => vi.waitUntil(() => lines('ended').length === lines('started').length, { timeout: 100_000 }),
  };
}

const searching = (config) =>
  createProject({ config: { gates: { reuse: {} }, ...config }, git: true, hosts: ['claude'] });
const unread = (project, ...flags) => JSON.parse(project.cli(['index', '--json', ...flags]).stdout).read;

test(
  'a start builds the index at the lowest priority without waiting for it, and a later start updates it',
  { timeout: 240_000 },
  async () => {
    const [project, watch] = [searching(), watched()];
    const gate = project.path('.git/go-on');
    const PATH = pathWhereGit('--stage', `until [ -e '${gate}' ] || [ ! -e '${project.root}' ]; do sleep 0.05; done`);
    agentOf(project, 'claude', { env: { ...watch.env, PATH } }).start();
    expect([watch.started(), watch.ended(), project.has(INDEX)]).toEqual([1, [], false]);
    project.write({ '.git/go-on': '' });
    await watch.allEnded();
    expect([watch.ended(), unread(project)]).toEqual([['19'], 0]);

    project.write({ 'src/new.ts': 'export function added() {}\n' });
    commitAll(project.root);
    agentOf(project, 'claude', { env: watch.env }).start();
    await watch.allEnded();
    expect(unread(project)).toBe(0);
  },
);

test('a refresh gives way to one that is under way', { timeout: 120_000 }, async () => {
  const [project, watch] = [searching(), watched()];
  mkdirSync(project.path(`${INDEX}.lock`), { recursive: true });
  const later = Date.now() / 1000 + 1000;
  utimesSync(project.path(`${INDEX}.lock`), later, later);
  agentOf(project, 'claude', { env: watch.env }).start();
  await watch.allEnded();
  expect([watch.started(), project.has(INDEX)]).toEqual([1, false]);
});

test('none starts when it is turned off, with no gate that searches, for a subagent, a tool call or a probe', () => {
  const watch = watched();
  const start = (project, env, options) =>
    agentOf(project, 'claude', { env: { ...watch.env, ...env }, ...options }).start();
  start(searching({ backgroundIndex: false }));
  start(searching({ gates: { reuse: { mode: 'off' }, 'read-guard': {} } }));
  const project = searching();
  start(project, { PREFLIGHT_BACKGROUND_INDEX: '0' });
  start(project, { PREFLIGHT_PROBE: '1' });
  start(project, {}, { subagent: 'helper' });
  agentOf(project, 'claude', { env: watch.env }).ask({ kind: 'write', path: 'src/a.ts' });
  expect(watch.started()).toBe(0);
});

test(
  'the personal install keeps an index for each repository, outside it, and none for other folders',
  { timeout: 120_000 },
  async () => {
    const [home, watch] = [projectAt(scratchFolder({}, 'home-')), watched()];
    Object.assign(home.env, { HOME: home.root, XDG_CONFIG_HOME: '', CLAUDE_CONFIG_DIR: '' });
    home.cli(['init', '--user', '--host', 'claude']);
    home.write({ '.config/preflight/config.json': { gates: { reuse: {} } } });
    const repositories = [1, 2].map(() => projectAt(commitAll(scratchFolder(STANDARD_FILES)), home.env));
    for (const folder of [...repositories, projectAt(scratchFolder(STANDARD_FILES), home.env)])
      agentOf(folder, 'claude', { env: watch.env, command: registeredCommand(home, 'claude') }).start();
    await watch.allEnded();
    expect(watch.started()).toBe(2);
    expect(repositories.map((each) => [unread(each, '--user'), each.has('.preflight')])).toEqual([
      [0, false],
      [0, false],
    ]);
  },
);
