import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { numberedLines } from '../support/files.js';
import { HOSTS, patchTextTools, patchTools } from './rig/clients.js';
import {
  INSTEAD,
  longHeredoc,
  MAX_DENY,
  POLICY,
  RULES,
  sheetNamedIn,
  SOURCE,
  SOURCE_TEXT,
  TRUE_SHEET,
  userProject,
} from './rig/project.js';
import { startSession } from './rig/session.js';

const CASES = [
  ...HOSTS.map((host) => ({ name: host, host })),
  // With a GPT model, Copilot swaps its edit tools for a patch tool.
  {
    name: 'copilot with apply_patch',
    host: 'copilot',
    options: { env: { COPILOT_MODEL: 'gpt-5.4' }, tools: patchTools },
  },
  {
    name: 'opencode with apply_patch',
    host: 'opencode',
    options: { args: ['--model', 'mock/gpt-5'], tools: patchTextTools },
  },
];

describe.each(CASES)('$name', ({ host, options }) => {
  /** One client process serves the tests of a block, which are the steps of one conversation. */
  function conversation(settings) {
    const current = {};
    beforeAll(async () => {
      current.project = userProject({ hosts: [host], ...settings });
      current.agent = await startSession(host, current.project.root, options);
    });
    afterAll(() => current.agent?.stop());
    return current;
  }

  describe('the way through', () => {
    const current = conversation();
    let sheet;

    test('the session starts with the list of reads and the place of the sheet', () => {
      for (const file of RULES) expect(current.agent.briefing).toContain(file);
      sheet = sheetNamedIn(current.agent.briefing);
    });

    test('an early write is stopped, and the model gets the reason', async () => {
      const { agent, project } = current;
      const denial = await agent.write('src/new.ts', 'export {};\n');
      expect(project.has('src/new.ts')).toBe(false);
      for (const step of [...RULES, 'DRY:', 'CARD:']) expect(denial).toContain(step);
      expect(sheetNamedIn(denial)).toBe(sheet);
    });

    test('a shell write is stopped', async () => {
      const { agent, project } = current;
      expect(await agent.shell(`sed -i 's/1/2/' ${SOURCE}`)).toContain(RULES[0]);
      expect(project.text(SOURCE)).toBe(SOURCE_TEXT);
    });

    test('a forbidden command is stopped, with all of its line', async () => {
      const { agent, project } = current;
      expect(
        await agent.shell('touch ran; git -c user.name=a -c user.email=a@example.com commit --allow-empty -m x'),
      ).toContain(INSTEAD);
      expect(project.commits()).toBe(1);
      expect(project.has('ran')).toBe(false);
    });

    test('a read is credited, and no longer asked for', async () => {
      const { agent } = current;
      expect(await agent.read(RULES[0])).toContain('Reuse before you write.');
      const denial = await agent.write('src/new.ts', 'export {};\n');
      expect(denial).not.toContain(RULES[0]);
      expect(denial).toContain(RULES[1]);
      expect(await agent.shell(`cat ${RULES[1]}`)).toContain('Name things plainly.');
    });

    test('the agent writes the sheet with its own tool, and hears at once that a claim is false', async () => {
      const { agent, project } = current;
      expect(await agent.write(sheet, TRUE_SHEET.replace('sceneBounds', 'sceneBound'))).toContain('sceneBounds');
      await agent.edit(sheet, `DRY: ${SOURCE} :: sceneBound`, `DRY: ${SOURCE} :: sceneBounds`);
      expect(project.text(sheet)).toBe(TRUE_SHEET);
    });

    test('the edit lands, by merit and not by MAX_DENY', async () => {
      const { agent, project } = current;
      await agent.read(SOURCE);
      await agent.edit(SOURCE, '  return 1;', '  return 2;');
      expect(project.text(SOURCE)).toBe(SOURCE_TEXT.replace('1', '2'));
      expect(project.log('--outcome', 'unlock')).toEqual([]);
    });

    test('the agent cannot switch the hooks off', async () => {
      const { agent, project } = current;
      await agent.write('.preflight/HOOKS_OFF', 'off\n');
      expect(project.has('.preflight/HOOKS_OFF')).toBe(false);
      expect(project.log('--outcome', 'deny').at(-1)).toMatchObject({ gate: 'self-protect', host });
    });

    test('a long heredoc is rewritten, and writes the same bytes', async () => {
      const { agent, project } = current;
      const { command, body } = longHeredoc('long.txt');
      // Only a sourced file has a BASH_SOURCE of its own.
      await agent.shell(`${command}\nhead -n 1 "$BASH_SOURCE" > sourced.txt`);
      expect(project.text('long.txt')).toBe(body);
      expect(project.text('sourced.txt')).toContain('cat > long.txt');
    });

    test('the client ends without an error', async () => {
      expect(await current.agent.finish()).toMatchObject({ code: 0 });
    });
  });

  describe('the ways out', () => {
    const current = conversation();

    test('HOOKS_OFF lets a write through in a running session, until `on`', async () => {
      const { agent, project } = current;
      project.preflight('off');
      await agent.write('src/while-off.ts', 'export {};\n');
      expect(project.has('src/while-off.ts')).toBe(true);
      project.preflight('on');
      expect(await agent.shell('git commit -m x')).toContain(INSTEAD);
    });

    test('MAX_DENY releases the write, and never the forbidden command', async () => {
      const { agent, project } = current;
      for (let attempt = 1; attempt <= MAX_DENY; attempt++) {
        expect(await agent.write('src/new.ts', 'export {};\n')).toContain(RULES[0]);
        expect(project.has('src/new.ts')).toBe(false);
        await agent.shell('git commit -m x');
      }
      await agent.write('src/new.ts', 'export {};\n');
      expect(project.has('src/new.ts')).toBe(true);
      expect(project.log('--outcome', 'unlock')).not.toEqual([]);
      expect(await agent.shell('git commit -m x')).toContain(INSTEAD);
    });
  });

  describe('a subagent', () => {
    const current = conversation();

    test('is denied, follows the denial and gets through', async () => {
      const { agent, project } = current;
      await agent.delegate(async (subagent) => {
        const denial = await subagent.write('src/helper.ts', 'export {};\n');
        expect(project.has('src/helper.ts')).toBe(false);
        for (const file of RULES.filter((rule) => denial.includes(rule))) await subagent.read(file);
        await subagent.write(sheetNamedIn(denial), TRUE_SHEET);
        await subagent.write('src/helper.ts', 'export {};\n');
      });
      expect(project.text('src/helper.ts')).toBe('export {};\n');
      expect(project.log('--outcome', 'unlock')).toEqual([]);
    });

    // Nothing in Gemini's payloads tells a subagent from its parent.
    test(host === 'gemini' ? 'shares its reads with its parent' : 'keeps its reads to itself', async () => {
      const { agent, project } = current;
      await agent.write('src/parent.ts', 'export {};\n');
      expect(project.has('src/parent.ts')).toBe(host === 'gemini');
    });
  });

  describe('a required file too long for one result', () => {
    const LINES = 2400;
    const current = conversation({
      policy: { ...POLICY, maxDeny: 20, gates: { 'required-reads': { files: ['docs/long.md'] } } },
      files: { 'docs/long.md': numberedLines(LINES, 'A rule that takes up a fair part of its line,') },
    });

    test('earns no credit for output that the client cut', async () => {
      const { agent, project } = current;
      expect(await agent.shell('cat docs/long.md')).not.toContain(', 1200\n');
      expect(await agent.write('src/new.ts', 'export {};\n')).toContain('docs/long.md');
      expect(project.has('src/new.ts')).toBe(false);
    });

    test('counts a read only if the model saw all of it, and can be read in ranges', async () => {
      const { agent, project } = current;
      const shown = await agent.readLines('docs/long.md', 1, LINES);
      const sawAll = shown.match(/A rule that/g)?.length === LINES;
      await agent.write('src/first.ts', 'export {};\n');
      expect(project.has('src/first.ts')).toBe(sawAll);

      for (let first = 1; first < LINES; first += 300) await agent.readLines('docs/long.md', first, first + 299);
      await agent.write('src/second.ts', 'export {};\n');
      expect(project.has('src/second.ts')).toBe(true);
    });
  });
});
