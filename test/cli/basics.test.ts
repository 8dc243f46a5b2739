import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commands } from '../../cli/command-list.js';
import { agentOf } from '../support/agent.js';
import { PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { createProject, PATIENT_PROCESSES, projectAt, REAL_PROCESSES, TRUE_SHEET } from '../support/project.js';

const nowhere = () => projectAt(scratchFolder());
const isDenied = (project, env) => agentOf(project, 'claude', { env }).ask({ kind: 'write', path: 'src/a.ts' }).denied;

test.each(Object.keys(commands))('%s has --help', (name) => {
  expect(nowhere().cli([name, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Usage: preflight ${name}`),
  });
});

test.each([
  [['doctr'], 'Did you mean "doctor"'],
  [['check'], 'SHEET is missing'],
  [['hook', 'vim'], 'not a host'],
  [['off', '--for', 'soon'], 'duration'],
  [['off'], 'preflight init'],
  [['review', 'a.md', '--require', 'A', '--require=B'], '--require is given twice'],
])('%j is wrong use', (args, message) => {
  expect(nowhere().cli(args, { env: REAL_PROCESSES })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test('the demo tells the whole story, whatever switch the viewer has', () => {
  const { status, stdout, stderr } = nowhere().cli(['demo'], { env: { ...PATIENT_PROCESSES, HOOKS_OFF: '1' } });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(
    /DRY: \S+ :: pointInPolygon[^]*denied[^]*Did you mean[^]*Your sheet verifies[^]*attempt 7 {2}passes[^]*Hooks are off[^]*Hooks are on/,
  );
  expect(stdout).not.toContain('\u001b');
  const [, quoted] = /```text\n([^]*?)\n```/.exec(readFileSync(`${PACKAGE_ROOT}/README.md`, 'utf8'));
  expect(stdout.replaceAll('        | ', '')).toContain(quoted);
});

test('check exits 0 for a true sheet and 1 for a false one', () => {
  const project = createProject({
    files: { 'true.md': TRUE_SHEET, 'false.md': TRUE_SHEET.replace('C3', 'C4\u001b[2J') },
  });
  expect(project.cli(['check', 'true.md'])).toMatchObject({ status: 0, stdout: 'true.md verifies.\n' });
  expect(project.cli(['check', 'false.md'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('no card "C4\\u001b[2J"'),
  });
  expect(project.cli(['check', 'none.md'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('does not exist'),
  });
  const forPanel = project.cli(['check', 'true.md', '--for', 'src/Panel.tsx', '--json']);
  expect(JSON.parse(forPanel.stdout)).toMatchObject({
    verifies: false,
    problems: [expect.stringContaining('interface code')],
  });
});

test('hook judges a payload by its own paths, not by where it runs', () => {
  const project = createProject();
  const input = JSON.stringify({
    session_id: 's',
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: project.path('src/a.ts'), content: '' },
  });
  expect(nowhere().cli(['hook', 'claude'], { input })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"deny"'),
  });
  expect(nowhere().cli(['hook', 'claude'], { input, env: { HOOKS_OFF: '1' } }).stdout).toBe('{}\n');
});

test('off and on take effect at the next call, and are logged', () => {
  const project = createProject();
  project.cli(['off', '--for', '30m', '--reason', 'hotfix\nuntil: 2000-01-01']);
  expect(isDenied(project)).toBe(false);
  project.cli(['off', '--team']);
  expect(project.cli(['on']).stdout).toMatch(/\.preflight\/HOOKS_OFF\. Commit[^]*state\/HOOKS_OFF[^]*Hooks are on/);
  expect(isDenied(project)).toBe(true);
  expect(project.log('--outcome', 'off')[0]).toMatchObject({
    phase: 'switch',
    note: 'hotfix until: 2000-01-01',
    until: expect.any(String),
  });
});

test.each([
  ['HOOKS_OFF', '', false],
  ['HOOKS_OFF.txt', 'The release is stuck.', false],
  ['state/HOOKS_OFF.txt', Buffer.from('\ufeffoff', 'utf16le'), false],
  ['HOOKS_OFF', 'until: 2999-01-01T00:00:00Z', false],
  ['HOOKS_OFF', 'until: Friday 1', false],
  ['HOOKS_OFF', '\ufeffUntil : 2001-01-01T00:00:00Z\r\n', true],
  ['state/HOOKS_OFF', 'stuck\r\nuntil: "2001-01-01"', true],
])('.preflight/%s holding %j: denied is %s', (file, content, denied) => {
  expect(isDenied(createProject({ files: { [`.preflight/${file}`]: content } }))).toBe(denied);
});

test('HOOKS_OFF=1 in the environment switches off; 0 does not', () => {
  const project = createProject();
  expect(['1', '0'].map((value) => isDenied(project, { HOOKS_OFF: value }))).toEqual([false, true]);
});
