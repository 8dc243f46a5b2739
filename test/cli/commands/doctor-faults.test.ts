import { rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { doctor } from '../../support/doctor.js';
import { git, scratchFolder } from '../../support/files.js';
import { createProject, STANDARD_CONFIG } from '../../support/project.js';

const CLAUDE = '.claude/settings.json';
const HUB = 'PRODUCT_TOOLS_AGENT_HUB.md';
// Without the sheet, whose check is the slow part of a play.
const HEALTHY = { gates: { 'required-reads': { files: ['docs/rules.md'] } } };

const write = (files) => (project) => project.write(files);
const remove = (file) => (project) => rmSync(project.path(file));
const config = (value, files = {}) => write({ 'preflight.config.json': value, ...files });
const gates = (value, files) => config({ gates: value }, files);
const standard = (more, files) => config({ ...HEALTHY, ...more }, files);
const withSheet = (files) => config(STANDARD_CONFIG, files);
const replace = (file, from, to) => (project) => project.write({ [file]: project.read(file).replaceAll(from, to) });
const rules = (names, text = 'A rule.\n') =>
  Object.fromEntries([...names].map((name) => [`.cursor/rules/${name}.mdc`, text.replace('A rule', `Rule ${name}`)]));

const settings = (change) => (project) => {
  const value = JSON.parse(project.read(CLAUDE));
  change(value);
  project.write({ [CLAUDE]: value });
};

function trackState(project) {
  project.write({ '.preflight/state/preflight_old.md': 'x' });
  git(project.root, 'init', '-q');
  git(project.root, 'add', '-f', '.preflight');
}

function ignoreSettings(project) {
  project.write({ '.gitignore': 'node_modules\n.claude\n' });
  git(project.root, 'init', '-q');
}

// What is done to a healthy project, every problem that doctor then finds, and something that the first must say.
const FAULTS = {
  'a broken config': [config('{\n "maxDeny": "six" }'), ['fail config-broken'], 'line 2'],
  'an unknown key': [standard({ maxdeny: 3 }), ['fail unknown-key'], 'Did you mean "maxDeny"'],
  'a repeated key': [config('{ "maxDeny": 1, "maxDeny": 2 }'), ['fail repeated-key'], 'twice'],
  'a plugin that does not load': [standard({ plugins: ['gone.js'] }), ['fail plugin-broken'], 'gone.js'],
  'a missing hub': [
    gates({ 'preflight-sheet': { hub: 'PRODUCT_TOOL_AGENT_HUB.md' } }),
    ['fail hub-missing'],
    `Did you mean ${HUB}`,
  ],
  'a hub with no cards': [withSheet({ [HUB]: 'Only prose.\n' }), ['fail hub-no-cards'], 'no headings'],
  "an override's missing hub": [
    standard({ overrides: [{ paths: ['src/a.ts'], gates: { 'preflight-sheet': { hub: 'src/HUB.md' } } }] }),
    ['fail hub-missing'],
    'src/HUB.md',
  ],
  'no function for DRY': [
    withSheet({ 'src/math.ts': 'export type Bounds = () => number;\n' }),
    ['fail no-function'],
    'allowNone',
  ],
  'a missing required read': [
    gates({ 'required-reads': { files: ['docs/rule.md'] } }),
    ['fail read-missing'],
    'Did you mean docs/rules.md',
  ],
  'the one rule file is gone': [
    gates({ 'required-reads': { files: ['AGENTS.md'] } }),
    ['fail read-missing'],
    'AGENTS.md',
  ],
  'a glob of reads that matches nothing': [
    gates({ 'required-reads': { files: ['rules/*.md'] } }),
    ['warn read-missing'],
    'rules/*.md',
  ],
  'dropped reads': [
    gates({ 'required-reads': { files: ['.cursor/rules/*.mdc'] } }, rules('abcdef')),
    ['warn reads-dropped'],
    'e.mdc, .cursor/rules/f.mdc',
  ],
  'dropped reads, and none for an empty file': [
    gates(
      { 'required-reads': { files: ['.cursor/rules/a.mdc', '.cursor/rules/*.mdc'] } },
      { ...rules('abcdef'), ...rules('a', '\n') },
    ),
    ['warn reads-dropped'],
    'without: .cursor/rules/f.mdc.',
  ],
  'reads dropped for some files': [
    write(rules('abcd', '---\nglobs: src/*.ts\n---\nA rule.\n')),
    ['warn reads-dropped'],
    'src/a.ts drop: .cursor/rules/d.mdc',
  ],
  'large reads': [
    write({ 'docs/rules.md': 'A rule of 20 bytes.\n'.repeat(4000) }),
    ['warn reads-large'],
    '20,000 tokens in each session (an estimate',
  ],
  'a broken rule file': [
    write({ '.cursor/rules/a.mdc': Buffer.from([0xff, 0xfe, 0x41, 0]) }),
    ['warn rule-broken'],
    'UTF-8',
  ],
  'paths that match nothing': [standard({ paths: ['lib/**'] }), ['warn paths-match-nothing'], 'src/**'],
  'an override that matches nothing': [
    standard({ overrides: [{ paths: ['scr/**'], gates: {} }] }),
    ['warn override-matches-nothing'],
    'scr/**',
  ],
  'an override outside the guarded paths': [
    standard({ overrides: [{ paths: ['docs/**'], gates: { 'read-before-edit': {} } }] }),
    ['warn override-unguarded'],
    'docs/**',
  ],
  'read-only over all that is guarded': [
    gates({ ...STANDARD_CONFIG.gates, 'read-only': { paths: ['src'] } }),
    ['fail nothing-writable'],
    'preflight-sheet',
  ],
  'a circle of redirects': [
    gates({
      redirect: {
        rules: [
          { from: 'a', to: 'b' },
          { from: 'b', to: 'a' },
        ],
      },
    }),
    ['fail redirect-cycle', 'fail redirect-cycle'],
    'from a to b',
  ],
  'a redirect into read-only': [
    gates({ redirect: { rules: [{ from: 'out/*', to: 'docs/*' }] }, 'read-only': { paths: ['docs'] } }),
    ['fail redirect-blocked'],
    'read-only',
  ],
  'a forbidden route': [
    gates({ route: { commands: ['git commit -m x'] }, commands: { rules: [{ run: 'git commit' }] } }),
    ['fail route-blocked'],
    'git commit -m x',
  ],
  'a forbidden instead': [
    gates({
      commands: {
        rules: [
          { run: 'npm install', instead: 'Use yarn add.' },
          { run: 'yarn', instead: "Don't run `npm install`; ask the user." },
        ],
      },
    }),
    ['warn instead-forbidden'],
    'Use yarn add.',
  ],
  'no host': [remove(CLAUDE), ['fail no-host'], 'preflight init'],
  'only the plugin': [
    write({ [CLAUDE]: { enabledPlugins: { 'preflight@preflight-gate': true } } }),
    ['warn no-host'],
    'plugin',
  ],
  'disabled hooks': [(project) => project.cli(['disable']), ['fail host-disabled'], 'preflight restore'],
  'a broken host file': [
    replace(CLAUDE, '"hooks": {', '"hooks" {'),
    ['fail host-file-broken', 'fail no-host'],
    'line 2',
  ],
  'a missing event': [settings(({ hooks }) => delete hooks.PostToolUse), ['fail events-missing'], 'PostToolUse.'],
  'a matcher': [
    settings(({ hooks }) => (hooks.PreToolUse[0].matcher = 'Write')),
    ['fail matcher-narrow'],
    'PreToolUse',
  ],
  'a short timeout': [replace(CLAUDE, '"timeout": 10', '"timeout": 2'), ['warn timeout-short'], 'to 10'],
  'a command that fails': [
    settings(({ hooks }) => (hooks.PreToolUse[0].hooks[0].command = 'node gone/.preflight/hook.cjs claude')),
    ['fail hook-not-working', 'warn command-differs'],
    'Cannot find module',
  ],
  "another host's format": [
    replace(CLAUDE, ' claude"', ' gemini"'),
    ['fail hook-not-working', 'warn command-differs'],
    'without asking any gate',
  ],
  disableAllHooks: [
    write({ '.claude/settings.local.json': { disableAllHooks: true } }),
    ['fail hooks-disabled'],
    'settings.local.json',
  ],
  'a missing launcher': [remove('.preflight/hook.cjs'), ['fail launcher-missing'], 'preflight init'],
  'a launcher with a conflict': [
    replace('.preflight/hook.cjs', '/* eslint', '<<<<<<< HEAD\n/* eslint'),
    ['fail launcher-broken'],
    'merge conflict',
  ],
  'a stale launcher': [replace('.preflight/hook.cjs', 'commit it', 'keep it'), ['warn launcher-differs'], 'stale'],
  'a launcher that passes all': [
    write({ '.preflight/hook.cjs': 'console.log("{}")' }),
    ['fail hook-not-working', 'warn launcher-differs'],
    'without asking',
  ],
  'a missing package': [remove('node_modules/preflight-gate'), ['fail package-missing'], 'devDependencies'],
  'a state folder that is a file': [write({ '.preflight/state': '' }), ['fail state-not-writable'], '.preflight/state'],
  'state in git': [trackState, ['fail state-in-git'], 'git rm -r --cached .preflight/state'],
  'settings that git ignores': [ignoreSettings, ['warn ignored-by-git'], CLAUDE],
  'the switch': [write({ '.preflight/HOOKS_OFF': 'release day' }), ['fail switched-off'], 'release day'],
  'a switch in UTF-16': [
    write({ '.preflight/HOOKS_OFF': Buffer.from('\ufeffuntil: 2020-01-01T00:00Z\r\n', 'utf16le') }),
    ['fail switch-unreadable', 'fail switched-off'],
    'not UTF-8',
  ],
  'a missing policy': [remove('preflight.config.json'), ['fail config-broken'], 'is missing'],
  'an until that is no time': [
    write({ '.preflight/HOOKS_OFF': 'until: Friday' }),
    ['fail switch-bad-until', 'fail switched-off'],
    'Friday',
  ],
};

describe('doctor finds', () => {
  test.each(Object.entries(FAULTS))('%s', (_, [spoil, problems, said]) => {
    const project = createProject({ hosts: ['claude'], config: HEALTHY });
    spoil(project);
    const report = doctor(project);
    expect(report.problems.toSorted()).toEqual(problems);
    expect(report.text(problems[0].split(' ')[1])).toContain(said);
    expect(report.status).toBe(problems[0].startsWith('fail') ? 1 : 0);
  });

  test('a host that never fired, once it should have', () => {
    const project = createProject({ hosts: ['claude', 'codex'], config: {} });
    expect(doctor(project).problems).toEqual([]);
    utimesSync(project.path(CLAUDE), 1, 1);
    expect(doctor(project).text('never-fired')).toMatch(/no call from claude, though it was registered \d+d/);
    agentOf(project, 'claude').start();
    const report = doctor(project, ['--strict']);
    expect(report).toMatchObject({ status: 1, problems: ['warn never-fired'] });
    expect(report.text('never-fired')).toMatch(/no call from codex, though calls from claude have.*Trust and continue/);
  });

  test('disableAllHooks in the personal settings, unless the project overrules it', () => {
    const project = createProject({ hosts: ['claude'], config: {} });
    const env = { HOME: scratchFolder({ [CLAUDE]: { disableAllHooks: true } }) };
    expect(doctor(project, [], env).problems).toEqual(['fail hooks-disabled']);
    settings((value) => (value.disableAllHooks = false))(project);
    expect(doctor(project, [], env).problems).toEqual([]);
  });

  test('no proof under HOOKS_OFF, and no harm in a switch that has expired', () => {
    const project = createProject({
      hosts: ['claude'],
      files: { '.preflight/HOOKS_OFF': 'until: 2020-01-01T00:00Z\n' },
    });
    expect(doctor(project, [], { HOOKS_OFF: '1' })).toMatchObject({ status: 1, proofs: [] });
    expect(doctor(project).text('switch-expired')).toContain('2020');
  });
});

test('doctor prints each finding with its fix, and control characters as text', () => {
  const project = createProject({
    hosts: ['claude'],
    config: { gates: { 'required-reads': { files: ['\x1b[2J.md'] } } },
  });
  const { stdout } = project.cli(['doctor'], { env: { HOME: scratchFolder() } });
  expect(stdout).toMatch(/^ok +claude: .*\n[^]*\\u001b\[2J\.md .*\[read-missing\]\n +Fix: /);
  expect(stdout).not.toContain('\x1b');
});
