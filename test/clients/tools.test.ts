// A new tool of a host passes unjudged until someone has looked at what it does. This test makes someone look.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { adapters } from '../../hosts/index.js';
import { classOfOtherTool } from '../../hosts/tools/other-tools.js';
import { readerNamed } from '../../hosts/tools/tool-readers.js';
import { HOSTS } from './rig/clients.js';
import { POLICY, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

const namesIn = (tools = []) =>
  tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools;
    return inner ? namesIn(inner) : (tool.name ?? tool.type);
  });

/** Claude Code names some tools only in a message, and describes them when the model asks. */
const deferredIn = (text) =>
  /deferred tools are now available.*\n((?:\w+\n)+)/.exec(text)?.[1].trim().split('\n') ?? [];

test.each(HOSTS)('every tool that %s offers is classified in hosts/tools/', async (host) => {
  const agent = await sessionForTest(host, userProject({ hosts: [host] }).root);
  const request = agent.request();
  const offered = [request, ...(request.input ?? [])].flatMap(({ tools }) => namesIn(tools));
  const names = [...offered, ...deferredIn(agent.briefing)];
  expect(names.length).toBeGreaterThan(5);
  if (host === 'claude') expect(names).toContain('Monitor');
  // OpenCode's adapter renames some of its tools.
  const usual = (name) =>
    host === 'opencode' ? adapters[host].decode({ hook_event_name: 'PreToolUse', tool_name: name }).tool : name;
  expect(names.map(usual).filter((name) => !readerNamed(name) && !classOfOtherTool(name))).toEqual([]);
});

test("Claude Code's Monitor meets the gates, and a search earns credit", async () => {
  const project = userProject({
    hosts: ['claude'],
    policy: { ...POLICY, gates: { 'read-before-edit': {} } },
    files: { 'src/b.ts': 'export const b = 1;\n' },
  });
  const agent = await sessionForTest('claude', project.root, { args: ['--allowedTools', 'Monitor'] });
  const command = 'sed -i s/1/2/ src/b.ts';
  await agent.call({ name: 'ToolSearch', input: { query: 'select:Monitor' } });
  const denial = await agent.call({ name: 'Monitor', input: { command, description: 'Edit', timeout_ms: 5000 } });
  expect(denial).toContain('Read src/b.ts');
  await agent.shell('grep -rn "const b" src');
  await agent.shell(command);
  expect(readFileSync(`${project.root}/src/b.ts`, 'utf8')).toContain('b = 2');
});
