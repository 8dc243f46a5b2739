// Each client as a person first meets it: in a terminal, with nothing trusted and nothing approved.
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLIENTS, HOSTS } from './rig/clients.js';
import { installClients } from './rig/install.js';
import { startModel } from './rig/model.js';
import { freshHome } from './rig/offline.js';
import { longHeredoc, RULES, userProject } from './rig/project.js';
import { openTerminal } from './rig/terminal.js';

/** `trust` lists the steps of docs/hosts.md, each as the text to wait for and the keys to press. */
const SCREENS = {
  claude: {
    args: ['--permission-mode', 'manual'],
    trust: [['Yes, I trust this folder', 'Down', 'Enter']],
    ready: 'manual mode on',
    approval: 'Do you want to proceed?',
    compact: ['/compact', 'Compacted'],
  },
  codex: {
    trust: [
      ['Trust and continue', 'Enter'],
      ['Trust all and continue', 'Down', 'Enter'],
      ['Use existing model', 'Down', 'Enter'],
    ],
    ready: 'for shortcuts',
    approval: 'Would you like to run the following command?',
    compact: ['/compact', 'Context compacted'],
    // Codex asks only for a command that wants to leave its sandbox.
    needsApproval: { sandbox_permissions: 'require_escalated', justification: 'May I?' },
  },
  gemini: {
    trust: [['Trust folder', 'Enter']],
    ready: 'project-level hooks',
    approval: 'Allow once',
    // Gemini declines to compress so short a history, but has told the hooks by then.
    compact: ['/compress', 'Compression'],
  },
  copilot: {
    trust: [['Yes, and remember this folder', 'Down', 'Enter']],
    ready: 'MCP Servers reloaded',
    approval: 'Do you want to run this command?',
    compact: ['/compact', 'Compaction completed'],
  },
  opencode: {
    trust: [],
    ready: 'Ask anything',
    approval: 'Allow once',
    compact: ['/compact', 'Compaction'],
    // Its prompt shows the command as the model typed it.
    rewritten: 'cat > long.txt',
    // By default OpenCode asks about nothing.
    ownEnv: { OPENCODE_PERMISSION: '{"bash":"ask"}' },
  },
};

describe.each(HOSTS)('%s', (host) => {
  const { program, env, homeFiles, tools } = CLIENTS[host];
  const { args = [], trust, ready, approval, needsApproval, compact, ownEnv, rewritten = 'source ' } = SCREENS[host];
  let project, model, agent, terminal;
  const tryWrite = () => agent.call(tools.write(join(project.root, 'src/new.ts'), 'export {};\n'));

  beforeAll(async () => {
    await installClients();
    project = userProject({ hosts: [host] });
    model = await startModel();
    agent = model.conversation('main');
    terminal = openTerminal([program, ...args], {
      cwd: project.root,
      home: freshHome(homeFiles([])),
      env: { ...env, ...ownEnv },
      socket: model.socket,
    });
  });

  afterAll(() => {
    terminal?.close();
    model?.close();
  });

  test('the trust steps turn the hooks on', async () => {
    for (const [text, ...keys] of trust) await terminal.answer(text, ...keys);
    await terminal.shows(ready);
    await terminal.enter('Do the task');
    await agent.listen();
    expect(await tryWrite()).toContain(RULES[0]);
  });

  test.each([
    { kind: 'passed', file: 'short.txt', command: 'touch short.txt', shown: 'touch short.txt' },
    { kind: 'rewritten', file: 'long.txt', command: longHeredoc('long.txt').command, shown: rewritten },
  ])("a $kind command still needs the user's approval", async ({ file, command, shown }) => {
    const { name, input } = tools.shell(command);
    const result = agent.call({ name, input: { ...input, ...needsApproval } });
    await terminal.shows(shown);
    await terminal.shows(approval);
    expect(project.has(file)).toBe(false);
    await terminal.answer(approval, 'Enter');
    await result;
    expect(project.has(file)).toBe(true);
  });

  test('a compaction asks for the required reads again', async () => {
    for (const file of RULES) await agent.call(tools.read(join(project.root, file)));
    expect(await tryWrite()).not.toContain(RULES[0]);
    agent.end({ text: 'That is all for now.' });
    await terminal.shows('That is all for now.');

    const [command, done] = compact;
    await terminal.enter(command);
    await terminal.shows(done);
    await terminal.enter('Go on with it');
    await agent.listen();
    expect(await tryWrite()).toContain(RULES[0]);
  });
});
