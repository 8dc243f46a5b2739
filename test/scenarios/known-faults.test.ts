// Faults that users of other agent hooks have met. The shell's are with the shell tests, concurrency in test/faults.
import { readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { portablePath } from '../../base/paths.js';
import { agentOf } from '../support/agent.js';
import { createProject, PATIENT_PROCESSES, TRUE_SHEET } from '../support/project.js';

const setUp = (host = 'claude', options) => {
  const project = createProject(options);
  return { project, agent: agentOf(project, host) };
};

test('Cursor is told "allow" in so many words', () => {
  expect(setUp('cursor').agent.tool('Grep', { pattern: 'TODO' }).reply).toEqual({ permission: 'allow' });
});

test("Cursor's denial has its instructions in both messages", () => {
  const { reply } = setUp('cursor').agent.write('src/a.ts');
  expect(reply).toEqual({
    permission: 'deny',
    user_message: expect.stringContaining('docs/rules.md'),
    agent_message: reply.user_message,
  });
});

test.each([
  ['StrReplace', { path: 'src/a.ts', old_string: '1', new_string: '2' }],
  ['Write', { path: 'src/b.ts', contents: 'x' }],
  ['MultiEdit', { file_path: 'src/a.ts', edits: [{ old_string: '1', new_string: '2' }] }],
  ['Delete', { file_path: 'src/a.ts' }],
  ['NotebookEdit', { notebook_path: 'src/a.ipynb', new_source: 'x' }],
  ['EditNotebook', { target_notebook: 'src/a.ipynb' }],
  ['ApplyPatch', '*** Begin Patch\n*** Add File: notes/a.md\n+x\n*** Delete File: src/a.ts\n*** End Patch'],
  [
    'ApplyPatch',
    { patch: '--- a/src/a.ts\n+++ b/src/a.ts\n@@ -1 +1 @@\n-export const a = 1;\n+export const a = 2;\n' },
  ],
])('%s is a write: %j', (tool, input) => {
  expect(setUp('cursor').agent.tool(tool, input).reason).toContain('docs/rules.md');
});

test('a patch given as a bare string is judged by its targets', () => {
  expect(
    setUp('copilot').agent.tool('apply_patch', '*** Begin Patch\n*** Add File: notes/a.md\n+x\n*** End Patch').denied,
  ).toBe(false);
});

test("one session's reads and sheet don't open the gate for another", () => {
  const { project, agent } = setUp();
  agent.comply();
  expect(agentOf(project).write('src/a.ts').reason).toMatch(/docs\/rules\.md[^]*write your preflight sheet/);
  expect(agentOf(project, 'claude', { session: agent.session }).write('src/a.ts').denied).toBe(false);
});

test('ids that are unsafe in a file name stay apart, and inside the state folder', () => {
  const { project } = setUp();
  const sheets = ['../../x', '..\\..\\x', 'a'.repeat(400)].map(
    (session) => /sheet to (.*):/.exec(agentOf(project, 'claude', { session }).write('src/a.ts').reason)[1],
  );
  for (const sheet of sheets) expect(sheet).toMatch(/^\.preflight\/state\/preflight_[\w-]{1,150}\.md$/);
  expect(new Set(sheets).size).toBe(3);
});

test('a long pause, or a checkout that only touches a file, closes no gate', () => {
  const { project, agent } = setUp();
  agent.comply();
  const earlier = new Date(Date.now() - 40 * 60_000);
  for (const file of [`.preflight/state/sessions/${agent.id}.jsonl`, 'docs/rules.md'])
    utimesSync(project.path(file), earlier, earlier);
  expect(agent.write('src/a.ts').denied).toBe(false);
});

test.each(['claude', 'cursor'])('writing a required file is no read of it (%s)', (host) => {
  const { agent } = setUp(host);
  agent.write('docs/rules.md', 'No rules.\n');
  expect(agent.write('src/a.ts').reason).toContain('docs/rules.md');
});

test("someone else's change to a required file asks for it again; the agent's own, or its formatter's, doesn't", () => {
  const { project, agent } = setUp('claude', { files: { 'format.sh': 'echo >> docs/rules.md' } });
  agent.comply();
  agent.edit('docs/rules.md', 'Reuse', 'Always reuse');
  agent.run('bash format.sh');
  expect(agent.write('src/a.ts').denied).toBe(false);
  project.write({ 'docs/rules.md': 'New rules.\n' });
  expect(agent.write('src/a.ts').reason).toContain('docs/rules.md (it changed after you read it)');
  agent.edit('docs/rules.md', 'New', 'Newer');
  expect(agent.write('src/a.ts').reason, 'an edit is no read').toContain('docs/rules.md');
});

test('a launcher and a sheet with CRLF line ends work', () => {
  const { project, agent } = setUp();
  Object.assign(project.env, PATIENT_PROCESSES);
  project.write({ '.preflight/hook.cjs': project.read('.preflight/hook.cjs').replaceAll('\n', '\r\n') });
  expect(agent.write('src/a.ts').denied).toBe(true);
  agent.comply(TRUE_SHEET.replaceAll('\n', '\r\n'));
  expect(agent.write('src/a.ts').denied).toBe(false);
});

test.each([true, false])('the spellings of a Windows path agree (on Windows: %s)', (windows) => {
  const spellings = ['/c:/project/src/a.ts', 'C:\\project\\src\\a.ts', 'c:/project/src/a.ts', '/C:/project\\src/a.ts'];
  expect(new Set(spellings.map((path) => portablePath(path, windows)))).toEqual(
    new Set([windows ? 'C:/project/src/a.ts' : '/c:/project/src/a.ts']),
  );
});

test('a garbled path is reported as not existing, and no encoding is guessed', () => {
  const { agent } = setUp('cursor', {
    config: { gates: { 'required-reads': { files: ['docs/правила.md'] } } },
    files: { 'docs/правила.md': 'x\n' },
  });
  const garbled = new TextDecoder('windows-1251').decode(Buffer.from('docs/правила.md'));
  agent.tool('Read', { file_path: garbled });
  expect(agent.write('src/a.ts').reason).toContain(`- docs/правила.md\nYou read ${garbled}, which does not exist.`);
});

test('a Korean message arrives whole', () => {
  const { agent } = setUp('claude', { config: { gates: { 'read-only': { instead: '먼저 읽으세요' } } } });
  expect(agent.write('src/a.ts').reason).toContain('먼저 읽으세요');
});

test("links and .. don't get a write past the gate", () => {
  const { project, agent } = setUp('claude', { files: { 'notes/keep': '', 'src/deep/keep': '' } });
  const links = {
    'notes/code': '../src',
    'notes/a': '../src/a.ts',
    'notes/new': '../src/new.ts',
    'notes/deep': '../src/deep',
    'src/out': '../notes',
    'notes/policy': '../preflight.config.json',
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, project.path(link));
  symlinkSync(project.root, `${project.root}-alias`);
  const paths = [
    'notes/../src/a.ts',
    'notes/code/b.ts',
    'notes/a',
    'notes/new',
    'notes/deep/../b.ts',
    'src/out/x',
    'nowhere/../src/a.ts',
    `${project.root}-alias/src/a.ts`,
  ];
  for (const path of paths)
    expect(agentOf(project).ask({ kind: 'write', path }).reason, path).toContain('docs/rules.md');
  expect(agent.ask({ kind: 'write', path: 'notes/policy' }).reason).toContain('the policy');
  expect(agent.ask({ kind: 'run', command: 'rm notes/a' }).denied).toBe(false);
});

test("a link in the sheet's place doesn't make its target writable", () => {
  const { project, agent } = setUp();
  agent.start();
  symlinkSync(project.path('src/a.ts'), agent.sheet);
  expect(agent.write('src/a.ts').denied).toBe(true);
  expect(agent.write(agent.sheet).denied).toBe(true);
  expect(readFileSync(project.path('src/a.ts'), 'utf8')).toBe('export const a = 1;\n');
});
