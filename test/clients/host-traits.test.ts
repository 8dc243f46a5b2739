// Where the hosts differ: the rows and limits of docs/hosts.md that gates.test.ts doesn't cover.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENTS, HOSTS } from './rig/clients.js';
import { POLICY, RULES, SOURCE, SOURCE_TEXT, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

const READS_ONLY = { ...POLICY, maxDeny: 20, gates: { 'required-reads': { files: RULES } } };

const SERVER = { command: 'node', args: [join(import.meta.dirname, 'rig/files-server.mjs')] };
const SERVERS = { mcpServers: { files: SERVER } };
const MCP = {
  claude: {
    tool: { name: 'mcp__files__write_file' },
    args: ['--mcp-config', JSON.stringify(SERVERS), '--allowedTools', 'mcp__files'],
  },
  codex: {
    tool: { name: 'write_file', namespace: 'mcp__files' },
    args: [
      '-c',
      `mcp_servers.files={command="node",args=${JSON.stringify(SERVER.args)},required=true,default_tools_approval_mode="approve"}`,
    ],
  },
  gemini: { tool: { name: 'mcp_files_write_file' }, files: { '.gemini/settings.json': SERVERS } },
  copilot: { tool: { name: 'files-write_file' }, args: ['--additional-mcp-config', JSON.stringify(SERVERS)] },
  opencode: {
    tool: { name: 'files_write_file' },
    files: { 'opencode.json': { mcp: { files: { type: 'local', command: [SERVER.command, ...SERVER.args] } } } },
  },
};

const IN_BACKGROUND = {
  claude: { run_in_background: true },
  codex: { yield_time_ms: 250 },
  gemini: { is_background: true },
  copilot: { mode: 'async' },
  opencode: { timeout: 250 },
};

describe.each(HOSTS)('%s', (host) => {
  const { tools } = CLIENTS[host];

  test("an MCP server's write is judged, a warning reaches the model, and reads in one batch all count", async () => {
    const { tool, args, files } = MCP[host];
    const policy = {
      ...READS_ONLY,
      gates: {
        ...READS_ONLY.gates,
        'read-only': { mode: 'warn', paths: ['notes/**'], instead: 'Notes are archived.' },
      },
    };
    const project = userProject({ hosts: [host], policy, files: { ...files, 'notes/old.md': '' } });
    const agent = await sessionForTest(host, project.root, { args });
    const writeByMcp = () =>
      agent.call({ ...tool, input: { path: join(project.root, 'src/new.ts'), content: 'export {};\n' } });

    expect(await writeByMcp()).toContain(RULES[0]);
    expect(project.has('src/new.ts')).toBe(false);

    expect(await agent.write('notes/new.md', 'A note.\n')).toContain('Notes are archived.');
    expect(project.has('notes/new.md')).toBe(true);

    await agent.call(...RULES.map((file) => tools.read(join(project.root, file))));
    await writeByMcp();
    expect(project.has('src/new.ts')).toBe(true);
  });

  test('a failed or background command earns no read; reads count for a write in their batch, or else for the next', async () => {
    const project = userProject({ hosts: [host], policy: READS_ONLY });
    const agent = await sessionForTest(host, project.root);
    await agent.shell(`test -e missing && cat ${RULES.join(' ')}`);
    const { name, input } = tools.shell(`sleep 20; cat ${RULES.join(' ')}`);
    await agent.call({ name, input: { ...input, ...IN_BACKGROUND[host] } });
    expect(await agent.write('src/new.ts', 'export {};\n')).toContain(RULES[0]);

    await agent.call(
      ...RULES.map((file) => tools.read(join(project.root, file))),
      tools.write(join(project.root, 'src/new.ts'), 'export {};\n'),
    );
    // Copilot runs all the pre-tool hooks of a batch before any of its tools, and OpenCode runs a batch all at once.
    if (host !== 'opencode') expect(project.has('src/new.ts')).toBe(host !== 'copilot');
    await agent.write('src/next.ts', 'export {};\n');
    expect(project.has('src/next.ts')).toBe(true);
  });
});

describe('codex', () => {
  const PATCH = `*** Begin Patch\n*** Add File: notes.md\n+A note.\n*** Update File: ${SOURCE}\n@@\n-  return 1;\n+  return 2;\n*** End Patch\n`;

  test('a patch of several files is stopped whole, by tool or typed into the shell, and so is a write by workdir', async () => {
    const project = userProject({ hosts: ['codex'], policy: READS_ONLY });
    const agent = await sessionForTest('codex', project.root);
    const byShell = () => agent.shell(`apply_patch <<'END'\n${PATCH}END`);
    expect(await agent.call({ name: 'apply_patch', input: PATCH })).toContain(RULES[0]);
    expect(await byShell()).toContain(RULES[0]);
    expect(
      await agent.call({ name: 'exec_command', input: { cmd: 'rm bounds.ts', workdir: join(project.root, 'src') } }),
    ).toContain(RULES[0]);
    expect(project.has('notes.md')).toBe(false);
    expect(project.text(SOURCE)).toBe(SOURCE_TEXT);

    await agent.shell(`cat ${RULES.join(' ')}`);
    await byShell();
    expect(project.text(SOURCE)).toContain('return 2;');
  });

  test('what is typed into a running shell reaches no hook, but its writes are reported when it ends', async () => {
    const project = userProject({ hosts: ['codex'], policy: READS_ONLY });
    const agent = await sessionForTest('codex', project.root);
    const started = await agent.call({
      name: 'exec_command',
      input: { cmd: 'bash --norc', tty: true, login: false, yield_time_ms: 500 },
    });
    const input = {
      session_id: Number(/session ID (\d+)/.exec(started)[1]),
      chars: 'echo x > src/new.ts; exit\n',
      yield_time_ms: 30_000,
    };
    await agent.call({ name: 'write_stdin', input });
    expect(project.log('--outcome', 'warn')).toMatchObject([{ reason: 'changed-past-gate', changed: ['src/new.ts'] }]);
  });

  test('a model that calls tools from JavaScript is judged by the inner calls', async () => {
    const project = userProject({ hosts: ['codex'], policy: READS_ONLY });
    const agent = await sessionForTest('codex', project.root, { args: ['--model', 'gpt-6.2-sol'] });
    const script = (code) => agent.call({ name: 'exec', input: code });
    const patch = `text(await tools.apply_patch(${JSON.stringify(PATCH)}));`;
    expect(await script(patch)).toContain(RULES[0]);
    expect(project.text(SOURCE)).toBe(SOURCE_TEXT);
    await script(`text(await tools.exec_command({ cmd: 'cat ${RULES.join(' ')}' }));`);
    await script(patch);
    expect(project.text(SOURCE)).toContain('return 2;');
  });
});

test("gemini: a command's dir_path places its writes", async () => {
  const project = userProject({ hosts: ['gemini'], policy: READS_ONLY });
  const agent = await sessionForTest('gemini', project.root);
  expect(
    await agent.call({ name: 'run_shell_command', input: { command: 'rm bounds.ts', dir_path: 'src' } }),
  ).toContain(RULES[0]);
  expect(project.has(SOURCE)).toBe(true);
});
