import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sendToHook } from '../support/agent.js';
import { PACKAGE_ROOT } from '../support/files.js';
import { createProject, STANDARD_CONFIG } from '../support/project.js';

const FOLDER = join(PACKAGE_ROOT, 'test/fixtures/payloads');
const load = (name, { root }) =>
  JSON.parse(readFileSync(join(FOLDER, name), 'utf8').replaceAll(/(?<=["' ])\/project/g, root));

// Folder, the registration that it arrives through, the host to be logged, and the payloads that write under src/.
const SOURCES = [
  ['cursor', 'cursor', 'cursor', /\.preToolUse\.(Write|Delete)/],
  ['cursor', 'claude', 'cursor', /\.preToolUse\.(Write|Delete)/],
  ['claude-code', 'claude', 'claude', /^PreToolUse-(Write|Edit)/],
  ['codex', 'codex', 'codex', /^PreToolUse-apply_patch\.json/],
  ['gemini-cli', 'gemini', 'gemini', /^BeforeTool-(write_file|replace)/],
  ['copilot', 'copilot', 'copilot', /^preToolUse-(create|edit)/],
  ['copilot-via-claude-settings', 'claude', 'copilot', /^PreToolUse-Edit/],
];

const decisionIn = (reply) =>
  reply.permission ?? reply.decision ?? reply.permissionDecision ?? reply.hookSpecificOutput?.permissionDecision;

test.each(SOURCES)(
  'every payload of %s, through the registration for %s',
  (folder, registration, host, guardedWrite) => {
    const project = createProject();
    const names = readdirSync(join(FOLDER, folder)).filter((name) => name.endsWith('.json'));
    expect(names.filter((name) => guardedWrite.test(name)).length).toBeGreaterThan(0);
    for (const name of names) {
      const bom = name.includes('windows') ? '\ufeff' : '';
      const reply = sendToHook(project, registration, bom + JSON.stringify(load(`${folder}/${name}`, project)));
      const asksPermission = host === 'cursor' && /\.(preToolUse|before(Shell|Read|MCP)|subagentStart)/.test(name);
      expect(decisionIn(reply), name).toBe(guardedWrite.test(name) ? 'deny' : asksPermission ? 'allow' : undefined);
      expect(JSON.stringify(reply), name).not.toContain('not checked');
    }
    expect(new Set(project.log().map((record) => record.host))).toEqual(new Set([host]));
  },
);

describe("Cursor's sequences", () => {
  const play = (project, name) =>
    load(`cursor/sequences/cli.${name}.json`, project).map((payload) => sendToHook(project, 'cursor', payload));
  const isDenied = (project, name) => play(project, name).some(({ permission }) => permission === 'deny');
  const outcomes = (project) => project.log().map(({ tool, outcome, exit }) => [tool, outcome, exit].join(' ').trim());
  const needing = (gates) => createProject({ config: { gates } });

  test('a real read is credited', () => {
    const project = needing({ 'required-reads': STANDARD_CONFIG.gates['required-reads'] });
    expect(
      ['edit-denied', 'read', 'resume', 'edit-existing', 'create-new'].map((name) => isDenied(project, name)),
    ).toEqual([true, false, false, false, false]);
  });

  test('the hidden read earns nothing, now or later', () => {
    const project = needing({ 'required-reads': { files: ['src/a.ts'] }, 'read-before-edit': {} });
    expect(['edit-denied', 'create-new', 'edit-existing'].map((name) => isDenied(project, name))).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('a denial is logged once, not again as a failure', () => {
    const project = createProject();
    play(project, 'edit-denied');
    expect(outcomes(project)).toEqual(['Read attempt', 'Read allow', 'Write deny']);
  });

  test.each([
    ['shell-ok', 'Shell allow 0'],
    ['shell-exit1', 'Shell fail 1'],
  ])('the four events of %s are one call', (name, result) => {
    const project = createProject();
    play(project, name);
    expect(outcomes(project)).toEqual(['Shell attempt', result]);
  });
});

describe('what a host says it showed', () => {
  const isCredited = (registration, read, write, files = {}) => {
    const project = createProject({
      config: { gates: { 'required-reads': { files: ['README.md', 'big.txt'] } } },
      files,
    });
    const payload = load(read, project);
    sendToHook(project, registration, payload);
    return (
      decisionIn(sendToHook(project, registration, { ...load(write, project), session_id: payload.session_id })) !==
      'deny'
    );
  };
  const README = { 'README.md': 'line one\nline two\nline three\n' };

  test.each([
    ['claude', 'claude-code/PostToolUse-Read.json', 'claude-code/PreToolUse-Write.json', README, true],
    ['codex', 'codex/PostToolUse-Bash.json', 'codex/PreToolUse-apply_patch.json', README, true],
    [
      'codex',
      'codex/PostToolUse-Bash.json',
      'codex/PreToolUse-apply_patch.json',
      { 'README.md': 'line one\nnever shown\n' },
      false,
    ],
    ['gemini', 'gemini-cli/AfterTool-read_file.json', 'gemini-cli/BeforeTool-write_file.json', README, true],
    ['gemini', 'gemini-cli/AfterTool-read_file-partial.json', 'gemini-cli/BeforeTool-write_file.json', README, false],
    ['copilot', 'copilot/postToolUse-view.json', 'copilot/preToolUse-create.json', README, true],
    ['copilot', 'copilot/postToolUse-view-partial.json', 'copilot/preToolUse-create.json', README, false],
    [
      'copilot',
      'copilot/postToolUse-view-too-large.json',
      'copilot/preToolUse-create.json',
      { 'big.txt': 'x\n' },
      false,
    ],
    [
      'claude',
      'copilot-via-claude-settings/PostToolUse-Read.json',
      'copilot-via-claude-settings/PreToolUse-Edit.json',
      README,
      true,
    ],
  ])('%s: %s', (registration, read, write, files, credited) => {
    expect(isCredited(registration, read, write, files)).toBe(credited);
  });

  test("Gemini's PreCompress before every turn is no compaction", () => {
    const project = createProject({ config: { gates: { 'required-reads': { files: ['README.md'] } } }, files: README });
    const replies = ['AfterTool-read_file', 'PreCompress-auto', 'BeforeTool-write_file'].map((name) =>
      sendToHook(project, 'gemini', load(`gemini-cli/${name}.json`, project)),
    );
    expect(replies.at(-1)).toEqual({});
  });
});

test('with every host registered, a call gets one verdict, one count and one log entry', () => {
  const project = createProject({ config: { ...STANDARD_CONFIG, maxDeny: 2 } });
  const copilot = () =>
    [
      ['copilot', 'copilot/preToolUse-edit.json'],
      ['claude', 'copilot-via-claude-settings/PreToolUse-Edit.json'],
    ].map(([registration, name]) =>
      decisionIn(
        sendToHook(project, registration, {
          ...load(name, project),
          ...(registration === 'claude' ? { session_id: 's' } : { sessionId: 's' }),
        }),
      ),
    );
  const cursor = (id) =>
    ['cursor', 'claude'].map((registration) =>
      decisionIn(
        sendToHook(project, registration, { ...load('cursor/cli.preToolUse.Write.json', project), tool_use_id: id }),
      ),
    );

  expect([copilot(), copilot(), copilot()]).toEqual([
    ['deny', 'deny'],
    ['deny', 'deny'],
    [undefined, undefined],
  ]);
  expect([cursor('a'), cursor('b'), cursor('c'), cursor('b')]).toEqual([
    ['deny', 'deny'],
    ['deny', 'deny'],
    ['allow', 'allow'],
    ['deny', 'deny'],
  ]);
  for (const host of ['copilot', 'cursor']) {
    expect(project.log('--host', host).map(({ outcome }) => outcome)).toEqual([
      'deny',
      'deny',
      'unlock',
      'unlock',
      'attempt',
    ]);
  }
});

test("VS Code's documented payload is denied in its nested form, and never approved", () => {
  const project = createProject();
  const call = (tool_name, tool_input) =>
    sendToHook(project, 'copilot', {
      timestamp: '2026-01-01T00:00:00Z',
      cwd: project.root,
      sessionId: 's',
      hookEventName: 'PreToolUse',
      tool_name,
      tool_input,
      tool_use_id: tool_name,
    });
  const edit = { filePath: project.path('src/a.ts'), oldString: '1', newString: '2' };
  expect(call('replace_string_in_file', edit).hookSpecificOutput).toMatchObject({
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
  });
  expect(call('multi_replace_string_in_file', { replacements: [edit] }).hookSpecificOutput.permissionDecision).toBe(
    'deny',
  );
  expect(call('run_in_terminal', { command: 'ls' })).toEqual({});
});
