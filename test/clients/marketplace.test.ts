import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { numberedLines, PACKAGE_ROOT } from '../support/files.js';
import { claudePlugin } from './rig/claude-command.js';
import { freshHome } from './rig/offline.js';
import { longHeredoc, MAX_DENY, RULES, sheetNamedIn, TRUE_SHEET, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

const PLUGINS = ['preflight', 'question-panel'];

/** Installs both plugins as docs/plugins.md says, and starts Claude Code as that user. */
async function startWithPlugins(project, options) {
  const user = { cwd: project.root, home: freshHome() };
  await claudePlugin(['marketplace', 'add', './node_modules/preflight-gate'], user);
  for (const name of PLUGINS) await claudePlugin(['install', `${name}@preflight-gate`], user);
  return sessionForTest('claude', project.root, { home: user.home, ...options });
}

test.each(['.', ...PLUGINS.map((name) => `plugins/${name}`)])(
  'claude plugin validate --strict accepts %s as packed',
  async (folder) => {
    const cwd = join(userProject().root, 'node_modules/preflight-gate', folder);
    expect(await claudePlugin(['validate', '--strict', '.'], { cwd })).toContain('Validation passed');
  },
);

// Claude Code keeps a copy of a plugin for each version, and updates it only when the version changes.
test.each(PLUGINS)('%s has the version of the package', (name) => {
  const versionIn = (path) => JSON.parse(readFileSync(join(PACKAGE_ROOT, path), 'utf8')).version;
  expect(versionIn(`plugins/${name}/.claude-plugin/plugin.json`)).toBe(versionIn('package.json'));
});

test("the preflight plugin applies the project's policy from a subfolder, with no init", async () => {
  const project = userProject();
  const agent = await startWithPlugins(project, { folder: 'src' });
  expect(agent.briefing).toContain(RULES[0]);
  const denial = await agent.write('src/new.ts', 'export {};\n');
  expect(project.has('src/new.ts')).toBe(false);
  for (const file of RULES) await agent.read(file);
  await agent.write(sheetNamedIn(denial), TRUE_SHEET);
  await agent.write('src/new.ts', 'export {};\n');
  expect(project.has('src/new.ts')).toBe(true);
});

test('the preflight plugin beside the registration counts a call once, and obeys HOOKS_OFF', async () => {
  const project = userProject({ hosts: ['claude'] });
  const agent = await startWithPlugins(project);
  project.preflight('off');
  await agent.write('src/while-off.ts', 'export {};\n');
  expect(project.has('src/while-off.ts')).toBe(true);
  project.preflight('on');

  for (let attempt = 1; attempt <= MAX_DENY; attempt++)
    expect(await agent.write('src/new.ts', 'export {};\n')).toContain(RULES[0]);
  await agent.write('src/new.ts', 'export {};\n');
  expect(project.has('src/new.ts')).toBe(true);
  expect(project.log('--outcome', 'deny')).toHaveLength(MAX_DENY);
});

test('with no policy, the preflight plugin applies read-guard and heredoc, and leaves nothing in the project', async () => {
  const project = userProject({ policy: null, files: { 'big.log': numberedLines(5000) } });
  const agent = await startWithPlugins(project);
  const denial = await agent.read('big.log');
  expect(denial).toMatch(/5,?000 lines/);
  expect(denial).not.toContain('line 4000');
  expect(await agent.readLines('big.log', 4000, 4001)).toContain('line 4000');

  const { command, body } = longHeredoc('src/long.txt');
  await agent.shell(`${command}\nhead -n 1 "$BASH_SOURCE" > sourced.txt`);
  expect(project.text('src/long.txt')).toBe(body);
  expect(project.text('sourced.txt')).toContain('cat > src/long.txt');
  expect(project.has('.preflight')).toBe(false);
});

test('the installed question panel takes a question without a permission prompt, and refuses a bad one', async () => {
  const agent = await startWithPlugins(userProject({ policy: null }), { approve: false });
  const ask = (options) =>
    agent.call({ name: 'mcp__question-panel__ask', input: { questions: [{ question: 'Which store?', options }] } });
  expect(await ask([{ label: 'MobX' }, { label: 'MobX' }])).toContain('has "MobX" twice');
  expect(await ask([{ label: 'MobX' }, { label: 'Redux' }])).toContain('Queued; 1 question waiting.');
});
