import { describe, expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { toolRequest } from '../../hosts/tools/tool-request.js';
import { agentOf } from '../support/agent.js';
import { scratchFolder } from '../support/files.js';
import { createProject, STANDARD_CONFIG } from '../support/project.js';

const summary = (tool, input, mappings = {}) => {
  const { actions, command } = toolRequest(tool, input, '/p', mappings);
  return (
    command ?? actions.map((action) => `${action.change ?? action.kind} ${action.path ?? action.detail}`).join(', ')
  );
};

test.each(['mcp__files__write_file', 'MCP:write_file', 'mcp_files_write_file', 'files-write_file'])(
  '%s is a write',
  (tool) => {
    expect(toolRequest(tool, { path: 'a', content: 'x' }, '/p', {}).actions).toMatchObject([
      { kind: 'write', path: '/p/a', content: 'x' },
    ]);
  },
);

test.each([
  ['read_text_file', { path: 'a' }, 'read /p/a'],
  ['read_multiple_files', { paths: ['a', '/b'] }, 'read /p/a, read /b'],
  ['edit_file', { path: 'a', edits: [{ oldText: '1', newText: '2' }] }, 'write /p/a'],
  ['edit_file', { path: 'a', edits: [], dryRun: true }, 'unknown mcp__fs__edit_file'],
  ['move_file', { source: 'a', destination: 'b' }, 'delete /p/a, write /p/b'],
  ['create_directory', { path: 'a' }, 'mkdir /p/a'],
  ['list_directory', { path: 'a' }, 'unknown mcp__fs__list_directory'],
])("the filesystem server's %s", (name, input, expected) => {
  expect(summary(`mcp__fs__${name}`, input)).toBe(expected);
});

test.each([
  [{ head: 5 }, { from: 1, to: 5 }],
  [{ tail: 5 }, { from: -5 }],
  [
    { offset: 10, limit: 5 },
    { from: 10, to: 14 },
  ],
  [
    { offset: 0, limit: '5' },
    { from: 1, to: 5 },
  ],
  [{ view_range: [3, -1] }, { from: 3 }],
  [
    { startLine: 2, endLine: 4 },
    { from: 2, to: 4 },
  ],
  [{ offset: null, limit: null }, undefined],
])('the range of %j', (args, range) => {
  expect(toolRequest('Read', { path: 'a', ...args }, '/p', {}).actions[0].range).toEqual(range);
});

test('`tools` maps arguments, nested ones and lists too, under every spelling of the name', () => {
  const mappings = { mcp__notes__save: { write: 'files.name', read: ['template'] }, sh: { run: 'line' } };
  const input = { files: [{ name: 'a' }, { name: 'b' }], template: 't' };
  for (const tool of ['mcp__notes__save', 'MCP:save', 'mcp_notes_save', 'notes-save'])
    expect(summary(tool, input, mappings)).toBe('read /p/t, write /p/a, write /p/b');
  expect(summary('mcp__box__sh', { line: 'ls' }, mappings)).toBe('ls');
});

test('in a hook, mapped tools meet the gates, and unmapped ones pass and are logged', () => {
  const project = createProject({ config: { ...STANDARD_CONFIG, tools: { mcp__notes__save: { write: 'name' } } } });
  const agent = agentOf(project);
  expect(agent.tool('mcp__notes__save', { name: 'src/a.ts' }).reason).toContain('docs/rules.md');
  agent.tool('mcp__fs__read_text_file', { path: project.path('docs/rules.md') });
  expect(agent.tool('mcp__fs__write_file', { path: 'src/a.ts', content: '' }).reason).not.toContain('docs/rules.md');
  expect(agent.tool('mcp__notes__lookup', { name: 'src/a.ts' }).denied).toBe(false);
  expect(project.log().at(-1)).toMatchObject({
    tool: 'mcp__notes__lookup',
    outcome: 'allow',
    actions: [{ kind: 'unknown', cause: 'tool' }],
  });
});

describe('a tool that no table lists', () => {
  const root = scratchFolder({ 'src/a.ts': 'a\n' });
  const seen = (tool, input) => {
    const { actions, command } = toolRequest(tool, input, root, {});
    return (
      command ??
      actions.map(({ change, kind, path }) => `${change ?? kind} ${path?.slice(root.length + 1) ?? ''}`.trim()).join()
    );
  };

  test.each([
    ['MCP:execute_shell_command', { command: 'make' }, 'make'],
    ['mcp_ide_execute_terminal_command', { command: 'git commit' }, 'git commit'],
    ['shell-runCommand', { command: 'git', args: ['commit', '-m', 'a b'] }, "git commit -m 'a b'"],
    ['mcp__box__go', { command: ['sh', '-c', 'rm a'] }, "sh -c 'rm a'"],
    ['mcp__ssh__exec', { command: 'git commit' }, 'unknown'],
    ['mcp__notes__manage', { command: 'rename' }, 'unknown'],
    ['serena-insert_before_symbol', { relative_path: 'src/a.ts', body: 'x' }, 'write src/a.ts'],
    ['MCP:delete_lines', { relative_path: 'src/a.ts', start_line: 0, end_line: 1 }, 'write src/a.ts'],
    ['mcp_serena_rename_symbol', { relative_path: 'src/a.ts', new_name: 'b' }, 'write src/a.ts'],
    ['mcp__serena__create_text_file', { relative_path: 'src/n.ts', content: '' }, 'write src/n.ts'],
    ['mcp__serena__read_file', { relative_path: 'src/a.ts' }, 'read src/a.ts'],
    ['mcp__serena__find_symbol', { relative_path: 'src/a.ts' }, 'unknown'],
    ['mcp__serena__write_memory', { memory_name: 'a', content: 'x' }, 'unknown'],
    ['mcp__ide__replace_text_in_file', { pathInProject: 'src/a.ts', oldText: 'a', newText: 'b' }, 'write src/a.ts'],
    ['mcp__desk__edit_block', { file_path: 'src/a.ts', old_string: 'a', new_string: 'b' }, 'write src/a.ts'],
    ['mcp__fs__delete_file', { path: 'src/a.ts' }, 'delete src/a.ts'],
    ['mcp__github__create_or_update_file', { owner: 'o', repo: 'r', path: 'src/a.ts', content: '' }, 'unknown'],
    ['mcp__vault__write_secret', { path: 'team/key' }, 'unknown'],
  ])('%s', (tool, input, expected) => expect(seen(tool, input)).toBe(expected));

  test.each([
    ['replace_content', { needle: 'a', repl: 'b', mode: 'literal' }, 'b\n'],
    ['replace_content', { needle: 'a', repl: 'b', mode: 'regex' }, undefined],
    ['insert_at_line', { line: 0, content: 'b\n' }, undefined],
    ['write_file', { content: 'b\n', mode: 'append' }, 'a\nb\n'],
  ])('the text after %s %j', (name, input, text) => {
    const [write] = toolRequest(`mcp__s__${name}`, { relative_path: 'src/a.ts', ...input }, root, {}).actions;
    expect(resultingText(write)).toBe(text);
  });
});

describe("VS Code's terminal and tasks", () => {
  const tasks = `{ // Saved by the editor.
    "tasks": [
      { "label": "save", "type": "shell", "command": "git", "args": ["commit", "-m", "a b"] },
      { "label": "ship", "dependsOn": ["ship", "save"] },
      { "label": "fix", "type": "shell", "command": "touch a.ts", "options": { "cwd": "\${workspaceFolder}/src" } },
      { "label": "look", "type": "process", "command": "git", "args": ["status"] },
    ] }`;
  const gates = { commands: { rules: [{ run: 'git commit' }] }, 'read-only': { paths: ['src/**'] } };
  const project = createProject({
    config: { gates },
    files: { '.vscode/tasks.json': `\ufeff${tasks.replaceAll('\n', '\r\n')}` },
  });
  const workspaceFolder = project.root;

  test.each([
    ['send_to_terminal', { id: '1', command: 'git commit' }, 'git commit'],
    ['create_and_run_task', { workspaceFolder, task: { label: 'x', command: 'git', args: ['commit'] } }, 'git commit'],
    ['run_task', { workspaceFolder, id: 'shell: save' }, 'git commit'],
    ['run_task', { workspaceFolder, id: 'ship' }, 'git commit'],
    ['run_task', { workspaceFolder, id: 'fix' }, 'src/a.ts'],
    ['run_task', { workspaceFolder, id: 'process: look' }, undefined],
    ['run_task', { workspaceFolder, id: 'missing' }, undefined],
  ])('%s %#', (tool_name, tool_input, says) => {
    const payload = { hook_event_name: 'PreToolUse', session_id: 's', cwd: project.root, tool_name, tool_input };
    expect(agentOf(project, 'copilot').send(payload).reason).toEqual(says && expect.stringContaining(says));
  });
});
