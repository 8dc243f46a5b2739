import { expect, test } from 'vitest';
import { toolRequest } from '../../hosts/tools/tool-request.js';
import { agentOf } from '../support/agent.js';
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
