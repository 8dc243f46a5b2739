// Each client as a person first meets it: in a terminal, with nothing trusted and nothing approved.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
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
  },
  codex: {
    trust: [
      ['Trust and continue', 'Enter'],
      ['Trust all and continue', 'Down', 'Enter'],
      ['Use existing model', 'Down', 'Enter'],
    ],
    ready: 'for shortcuts',
    approval: 'Would you like to run the following command?',
    // Codex asks only for a command that wants to leave its sandbox.
    needsApproval: { sandbox_permissions: 'require_escalated', justification: 'May I?' },
  },
  gemini: {
    trust: [['Trust folder', 'Enter']],
    ready: 'project-level hooks',
    approval: 'Allow once',
  },
  copilot: {
    trust: [['Yes, and remember this folder', 'Down', 'Enter']],
    ready: 'MCP Servers reloaded',
    approval: 'Do you want to run this command?',
  },
};

test.each(HOSTS)('%s: the trust steps turn the hooks on, and a passed or rewritten command still needs approval', async (host) => {
  const { program, env, homeFiles, tools } = CLIENTS[host];
  const { args = [], trust, ready, approval, needsApproval } = SCREENS[host];
  await installClients();
  const project = userProject({ hosts: [host] });
  const model = await startModel();
  const agent = model.conversation('main');
  const terminal = openTerminal([program, ...args], { cwd: project.root, home: freshHome(homeFiles([])), env, socket: model.socket });
  onTestFinished(() => {
    terminal.close();
    model.close();
  });

  for (const [text, ...keys] of trust) await terminal.answer(text, ...keys);
  await terminal.shows(ready);
  await terminal.enter('Do the task');
  await agent.listen();
  expect(await agent.call(tools.write(join(project.root, 'src/new.ts'), 'export {};\n'))).toContain(RULES[0]);

  for (const [file, command] of [['short.txt', 'touch short.txt'], ['long.txt', longHeredoc('long.txt').command]]) {
    const { name, input } = tools.shell(command);
    const result = agent.call({ name, input: { ...input, ...needsApproval } });
    await terminal.shows(approval);
    expect(project.has(file)).toBe(false);
    await terminal.answer(approval, 'Enter');
    await result;
    expect(project.has(file)).toBe(true);
  }
});
