import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { claudePlugin } from './rig/claude-command.js';
import { CLIENTS } from './rig/clients.js';
import { installClients } from './rig/install.js';
import { startModel } from './rig/model.js';
import { freshHome } from './rig/offline.js';
import { openTerminal } from './rig/terminal.js';

const STATE = {
  question: 'Where should the export state live?',
  options: [{ label: 'editorStore', description: 'Shared with the toolbar' }, { label: 'Local state' }],
};
const FORMATS = {
  question: 'Which formats?',
  multiSelect: true,
  options: [{ label: 'glTF' }, { label: 'OBJ' }, { label: 'STL' }],
};
const ask = (...questions) => ({ name: 'mcp__question-panel__ask', input: { questions } });

// A copy, because the client writes its typings into the folder that it loads.
let mod;
beforeAll(async () => {
  await installClients();
  mod = scratchFolder();
  cpSync(join(PACKAGE_ROOT, 'plugins/question-panel'), mod, { recursive: true });
});

test('claude plugin validate --strict accepts the mod, types included', async () => {
  expect(await claudePlugin(['validate', '--strict', '.'], { cwd: mod })).toContain('Validation passed');
});

test("claude plugin test passes the mod's own tests", async () => {
  expect(await claudePlugin(['test', '.'], { cwd: mod })).toMatch(/[1-9]\d* pass\s+0 fail/);
});

describe('in a real terminal', () => {
  const { program, env, homeFiles } = CLIENTS.claude;

  function newUser() {
    const cwd = scratchFolder({ 'notes.md': 'Notes.\n' });
    return { cwd, home: freshHome(homeFiles([cwd])) };
  }

  async function openClaude(user, { args = [], columns } = {}) {
    const model = await startModel();
    const agent = model.conversation('main');
    const command = [program, '--permission-mode', 'manual', '--plugin-dir', mod, ...args];
    const terminal = openTerminal(command, { ...user, env, columns, socket: model.socket });
    onTestFinished(() => {
      terminal.close();
      model.close();
    });
    await terminal.shows('manual mode on');
    return { agent, terminal };
  }

  async function askInNewTurn({ agent, terminal }, ...questions) {
    await terminal.enter('Add an export button');
    await agent.listen();
    return agent.call(ask(...questions));
  }

  async function endTurn({ agent, terminal }) {
    agent.end({ text: 'Waiting for you.' });
    await terminal.shows('Waiting for you.');
  }

  test('the agent works on while the user answers by mouse, and gets the answers within its turn', async () => {
    const user = newUser();
    const { agent, terminal } = await openClaude(user);
    expect(await askInNewTurn({ agent, terminal }, STATE, FORMATS)).toContain('2 questions waiting');
    expect(agent.request().tools.find(({ name }) => name === ask().name).description).toContain('AskUserQuestion');
    const readNotes = () => agent.call(CLIENTS.claude.tools.read(join(user.cwd, 'notes.md')));
    expect(await readNotes()).toContain('Notes.');
    expect(await terminal.shows('Questions 0/2')).toContain('Asked in the question panel');

    await terminal.click('( ) editorStore');
    await terminal.shows('Questions 1/2');
    await terminal.click('[ Done ]');
    await terminal.shows('1 question still to answer.');
    await terminal.click('[ ] glTF');
    await terminal.shows('[x] glTF');
    await terminal.click('type your own answer');
    await terminal.shows('keep');
    terminal.type('USD 형식');
    await terminal.shows('Other: USD 형식');
    await terminal.click('[ Done ]');
    await terminal.shows('[question panel answer]');

    expect(await readNotes()).toContain(
      '[question panel answer] Where should the export state live? = editorStore\n[question panel answer] Which formats? = glTF, USD 형식',
    );
  });

  test('in 80 columns, /questions opens the pane, the keyboard answers, and an idle agent wakes', async () => {
    const claude = await openClaude(newUser(), { columns: 80 });
    const { agent, terminal } = claude;
    expect(await askInNewTurn(claude, STATE)).toContain('/questions opens it');
    await endTurn(claude);
    await terminal.shows('0/1 answered, see /questions');
    await terminal.enter('/questions');
    await terminal.shows('Questions 0/1');
    terminal.press('Tab', 'Tab', 'Tab');
    await terminal.shows('keep');
    // Key by key, so that redraws fall between them.
    const typed = 'Neither of them, I would keep it in the URL';
    for (const key of typed) terminal.type(key);
    await terminal.shows(`Other: ${typed}`);
    await terminal.shows('Questions 1/1');

    await terminal.click('✕');
    await terminal.hides('Questions 1/1');
    await terminal.enter('/questions');
    await terminal.shows(`Other: ${typed}`);
    terminal.press('Tab', 'Tab', 'Enter');
    await terminal.shows('(•) Local state');
    await terminal.shows('Other: type your own answer');
    terminal.press('Tab', 'Tab', 'Enter');
    expect(await agent.listen()).toContain('[question panel answer] Where should the export state live? = Local state');
  });

  test('a resumed conversation has its questions, and /questions-clear drops them', async () => {
    const user = newUser();
    const first = await openClaude(user);
    await askInNewTurn(first, STATE, FORMATS);
    await endTurn(first);
    await first.terminal.enter('/exit');
    await first.terminal.ended();

    const { terminal } = await openClaude(user, { args: ['--continue'] });
    await terminal.shows('0/2 answered, see /questions');
    await terminal.enter('/questions-clear');
    expect(await terminal.shows('Dropped 2 questions')).not.toContain('answered, see');
  });
});
