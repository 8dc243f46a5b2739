import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookLine } from '../../../hosts/settings/hook-line.js';
import { parseJsonc } from '../../../base/jsonc.js';
import { defaultConfig } from '../../../cli/commands/init/starter-files.js';
import { agentOf, HOSTS, registeredCommand } from '../../support/agent.js';
import { commitAll, git, PACKAGE_ROOT, scratchFolder } from '../../support/files.js';
import { bareProject, createProject, projectAt, STANDARD_FILES } from '../../support/project.js';

const init = (project, ...args) => {
  const result = project.cli(['init', ...args]);
  expect(result.status, result.stderr).toBe(0);
  return result.stdout;
};
const jsonIn = (project, file) => parseJsonc(project.read(file)).value;
const snapshotOf = (project) => git(commitAll(project.root), 'rev-parse', 'HEAD^{tree}');

test('it finds the hosts, rule files, hubs and workspaces, and says what it did and what comes next', () => {
  const project = bareProject({
    'package.json': { workspaces: { packages: ['apps/*'] } },
    'pnpm-workspace.yaml': "# ours\r\npackages:\r\n  - 'tools/cli'\r\n  - '!**/test/**'\r\n",
    'apps/web/package.json': {},
    'apps/web/HUB.md': '## W1. Pages\n',
    'apps/web/a.ts': 'export const a = () => 1;\n',
    'AGENTS.md': 'x',
    'GEMINI.md': 'x',
    '.cursor/rules/team/a.mdc': 'x',
    'docs/github.md': '# Not a hub\n',
    'docs/agent-hub.md': '## C1. Things\n',
  });
  expect(init(project)).toMatch(
    /created +preflight\.config\.json[^]*\.cursor\/hooks\.json[^]*\.gemini\/settings\.json[^]*Next:[^]*Trust folder/,
  );
  expect(['.claude', '.codex', '.github', 'PRODUCT_TOOLS_AGENT_HUB.md'].filter(project.has)).toEqual([]);
  expect(jsonIn(project, 'preflight.config.json')).toMatchObject({
    paths: ['src/**', 'apps/**', 'tools/cli/**'],
    gates: {
      'required-reads': { files: ['AGENTS.md'], always: true },
      'preflight-sheet': {
        hub: 'docs/agent-hub.md',
        requireRead: true,
        cardPaths: true,
        dry: { symbols: true },
        ui: { always: false },
      },
      reuse: {},
      duplicates: {},
      'read-before-edit': { exact: true },
    },
    overrides: [{ paths: ['apps/web/**'], gates: { 'preflight-sheet': { hub: 'apps/web/HUB.md' } } }],
  });
  expect(jsonIn(project, '.cursor/hooks.json')).toEqual(
    JSON.parse(readFileSync(join(PACKAGE_ROOT, 'hooks.json'), 'utf8')),
  );
});

test.each([
  ['an empty repository', {}, 'none - the first code'],
  ['one whose code declares no function', { 'src/a.ts': '[1].map((x) => x);' }, 'none - only a script so far'],
  [
    'one with code and an empty hub',
    { 'src/math.ts': STANDARD_FILES['src/math.ts'], 'PRODUCT_TOOLS_AGENT_HUB.md': 'Notes to keep.\n' },
    'src/math.ts :: calculateSceneBounds',
  ],
])('in %s, its config can be passed as it stands', (_, files, dry) => {
  const project = bareProject(files);
  init(project);
  const agent = agentOf(project, 'cursor');
  expect(agent.write('src/new.ts').denied).toBe(true);
  for (const file of ['PRODUCT_TOOLS_AGENT_HUB.md', ...Object.keys(files)]) agent.read(file);
  agent.write(agent.sheet, `DRY: ${dry}\nCARD: C1\nUI: none\n`);
  expect(agent.write('src/new.ts').denied).toBe(false);
  expect(project.read('PRODUCT_TOOLS_AGENT_HUB.md')).toContain(files['PRODUCT_TOOLS_AGENT_HUB.md'] ?? 'C1');
});

test('a second run, a run from a subfolder and a dry run change nothing; no absolute path or state is committed', () => {
  const project = bareProject({ ...STANDARD_FILES, '.gitignore': 'node_modules\n' });
  const untouched = snapshotOf(project);
  expect(init(project, '--dry-run')).toContain('preflight.config.json');
  expect([snapshotOf(project), project.has('.preflight')]).toEqual([untouched, false]);

  init(project, '--host', HOSTS.join());
  agentOf(project).comply();
  const first = snapshotOf(project);
  expect(init(projectAt(project.path('src')))).not.toMatch(/created|updated/);
  expect(snapshotOf(project)).toBe(first);
  const files = git(project.root, 'ls-files').trim().split('\n');
  expect(
    files.filter(
      (file) =>
        file.includes('state/') ||
        project.read(file).includes(project.root) ||
        project.read(file).includes(PACKAGE_ROOT),
    ),
  ).toEqual([]);
});

test("it keeps other people's hooks, comments, BOM, line ends and indent", () => {
  const theirs =
    '\ufeff{\r\n\t// Our settings\r\n\t"model": "x", /* keep */\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t// lint first\r\n\t\t\t{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "./lint.sh" }] },\r\n\t\t],\r\n\t},\r\n}\r\n';
  const project = bareProject({ '.claude/settings.json': theirs });
  init(project);
  const merged = project.read('.claude/settings.json');
  for (const kept of ['\ufeff{\r\n\t// Our settings', '/* keep */', '// lint first']) expect(merged).toContain(kept);
  expect(merged).not.toMatch(/[^\r]\n|\n /);
  expect(jsonIn(project, '.claude/settings.json').hooks.PreToolUse.map(({ hooks }) => hooks[0].command)).toEqual([
    './lint.sh',
    registeredCommand(project, 'claude'),
  ]);
});

test('it replaces an outdated entry of ours, and keeps a tuned one and a wrapper of theirs', () => {
  const wrapper = { command: 'node .preflight/hook.cjs cursor | tee /tmp/log' };
  const tuned = { command: 'node .preflight/hook.cjs cursor', timeout: 30 };
  const project = bareProject({
    '.cursor/hooks.json': {
      version: 1,
      hooks: {
        preToolUse: [{ command: 'node "/My Project/.preflight/hook.cjs" cursor' }],
        postToolUse: [tuned],
        sessionEnd: [wrapper],
      },
    },
  });
  init(project);
  const { hooks } = jsonIn(project, '.cursor/hooks.json');
  expect([hooks.preToolUse, hooks.postToolUse, hooks.sessionEnd]).toEqual([
    [{ command: hookLine('cursor'), timeout: 10, failClosed: true }],
    [{ ...tuned, command: hookLine('cursor') }],
    [wrapper],
  ]);
});

test.each([
  ['{\n  "hooks": {\n', /settings\.json, line 3: .*Repair it/],
  ['{ "hooks": { "PreToolUse": {} } }', /"PreToolUse" must be a list/],
  [Buffer.from('\ufeff{}', 'utf16le'), /not UTF-8/],
])('a host file that cannot be merged into stops it before any write', (content, message) => {
  const project = bareProject({ '.claude/settings.json': content });
  expect(project.cli(['init'])).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(readdirSync(project.root).sort()).toEqual(['.claude', 'node_modules']);
});

test('it refuses a file whose second "hooks" key would hide the entries, and points to a setting that disables them', () => {
  const project = bareProject({ '.claude/settings.json': '{ "hooks": {}, "hooks": {} }' });
  expect(project.cli(['init']).stderr).toContain('line 1: "hooks" is given twice');
  project.write({ '.claude/settings.json': '{ "disableAllHooks": true }' });
  expect(project.cli(['init']).stdout).toContain(
    '"disableAllHooks" in .claude/settings.json keeps the hooks of claude from working',
  );
});

test('switching presets backs up the config that it replaces', () => {
  const project = createProject({ config: '// mine\n{ "maxDeny": 9 }' });
  init(project);
  expect(project.read('preflight.config.json')).toContain('// mine');
  init(project, '--preset', 'read-only');
  const backups = readdirSync(project.path('.preflight/state/backups'));
  expect(backups.map((name) => project.read(`.preflight/state/backups/${name}`))).toEqual([
    '// mine\n{ "maxDeny": 9 }',
  ]);
  expect(Object.keys(jsonIn(project, 'preflight.config.json').gates)).toContain('read-only');
});

test.each([
  [['--host', 'cursr'], 'not "cursr"'],
  [['--preset', '../x'], 'no preset'],
  [['--hots'], 'hots'],
  [['extra'], 'not expected'],
])('%j is wrong use', (args, message) => {
  expect(bareProject().cli(['init', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('heredoc is turned on only on Windows', () => {
  const found = { ruleFiles: [], paths: [], packageHubs: [], hasFunctions: true };
  expect(
    ['win32', 'linux'].map((platform) => 'heredoc' in JSON.parse(defaultConfig(found, 'H.md', platform)).gates),
  ).toEqual([true, false]);
});

describe('--user', () => {
  function personalPolicy(gates) {
    const home = projectAt(scratchFolder({}, 'my $home '));
    Object.assign(home.env, { HOME: home.root, XDG_CONFIG_HOME: '', CLAUDE_CONFIG_DIR: '' });
    init(home, '--user', '--host', 'claude');
    home.write({ '.config/preflight/config.json': { gates } });
    const inFolder = (project) =>
      agentOf(project, 'claude', { env: home.env, command: registeredCommand(home, 'claude') });
    return { home, inFolder };
  }
  const NO_PIP = { commands: { rules: [{ run: ['pip install'], instead: 'Use nix shell.' }] } };
  const pip = { kind: 'run', command: 'pip3 install x' };

  test('it applies in a folder with no project, and leaves nothing there', () => {
    const { home, inFolder } = personalPolicy(NO_PIP);
    const folder = projectAt(scratchFolder());
    expect(inFolder(folder).ask(pip).reason).toContain('Use nix shell.');
    expect(inFolder(folder).write(home.path('.config/preflight/config.json')).denied).toBe(true);
    expect(inFolder(folder).write(home.path('.claude/settings.json'), '{}').denied).toBe(true);
    expect(readdirSync(folder.root)).toEqual([]);
    expect(home.log('--user')[0]).toMatchObject({ outcome: 'deny', gate: 'commands' });
  });

  test("beside a project's policy, a denial by either stands, and the project's switch doesn't lift the personal one", () => {
    const { home, inFolder } = personalPolicy(NO_PIP);
    const project = createProject();
    for (const agent of [inFolder(project), agentOf(project, 'claude', { env: home.env })]) {
      expect([agent.ask(pip).denied, agent.write('src/a.ts').denied, agent.write('notes.md').denied]).toEqual([
        true,
        true,
        false,
      ]);
    }
    project.cli(['off']);
    rmSync(project.path('node_modules'), { recursive: true });
    expect([inFolder(project).ask(pip).denied, inFolder(project).write('src/a.ts').denied]).toEqual([true, false]);
  });
});
