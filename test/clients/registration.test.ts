import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/files.js';
import { CLIENTS, HOSTS } from './rig/clients.js';
import { freshHome } from './rig/offline.js';
import { MAX_DENY, RULES, sheetNamedIn, TRUE_SHEET, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

describe('with every host registered', () => {
  // Copilot runs Claude Code's registration beside its own.
  test.each(HOSTS)('%s gives a call one verdict, one count and one log entry', async (host) => {
    const project = userProject({ hosts: ['cursor', ...HOSTS] });
    const agent = await sessionForTest(host, project.root);
    expect(agent.briefing.split(RULES[0])).toHaveLength(2);

    for (let attempt = 1; attempt <= MAX_DENY; attempt++) {
      const denial = await agent.write('src/new.ts', 'export {};\n');
      expect(denial.split(RULES[0])).toHaveLength(2);
    }
    await agent.write('src/new.ts', 'export {};\n');
    expect(project.has('src/new.ts')).toBe(true);
    await agent.shell('echo passing');

    const log = project.log();
    const ranOnce = ['attempt', 'allow'];
    // The fourth write releases two gates, and then runs as the echo does.
    expect(log.map(({ outcome }) => outcome)).toEqual([
      ...Array(MAX_DENY).fill('deny'),
      'unlock',
      'unlock',
      ...ranOnce,
      ...ranOnce,
    ]);
    expect(new Set(log.map((entry) => entry.host))).toEqual(new Set([host]));
  });
});

test("Copilot is guarded by Claude Code's registration alone", async () => {
  const project = userProject({ hosts: ['claude'] });
  const agent = await sessionForTest('copilot', project.root);
  const sheet = sheetNamedIn(await agent.write('src/new.ts', 'export {};\n'));
  expect(sheetNamedIn(agent.briefing)).toBe(sheet);
  expect(project.has('src/new.ts')).toBe(false);
  for (const file of RULES) await agent.read(file);
  await agent.write(sheet, TRUE_SHEET);
  await agent.write('src/new.ts', 'export {};\n');
  expect(project.has('src/new.ts')).toBe(true);
});

describe('started in a subfolder', () => {
  test.each(['codex', 'copilot', 'opencode'])('%s is guarded, and can pass', async (host) => {
    const project = userProject({ hosts: [host] });
    const agent = await sessionForTest(host, project.root, { folder: 'src' });
    const denial = await agent.shell('echo x > new.ts');
    expect(project.has('src/new.ts')).toBe(false);
    for (const file of RULES) await agent.read(file);
    await agent.write(sheetNamedIn(denial), TRUE_SHEET);
    await agent.shell('echo x > new.ts');
    expect(project.has('src/new.ts')).toBe(true);
  });

  // docs/hosts.md states this limit; the test shows when a new client version lifts it.
  test.each(['claude', 'gemini'])("%s doesn't load the project's hooks", async (host) => {
    const project = userProject({ hosts: [host] });
    const agent = await sessionForTest(host, project.root, { folder: 'src' });
    await agent.write('src/new.ts', 'export {};\n');
    expect(project.has('src/new.ts')).toBe(true);
  });

  test.each(HOSTS)(
    "%s is guarded by the hooks of `init --user`, with the personal policy and the project's",
    async (host) => {
      const project = userProject();
      const home = freshHome(CLIENTS[host].homeFiles([project.root]));
      const init = [join(project.root, 'node_modules/.bin/preflight'), 'init', '--user', '--host', host];
      execFileSync(process.execPath, init, { cwd: home, env: { HOME: home } });
      writeFiles(home, {
        '.config/preflight/config.json': {
          version: 1,
          gates: { commands: { rules: [{ run: ['uname'], instead: 'Ask me.' }] } },
        },
      });
      const agent = await sessionForTest(host, project.root, { folder: 'src', home });
      expect(await agent.shell('uname')).toContain('Ask me.');
      expect(await agent.write('src/new.ts', 'export {};\n')).toContain(RULES[0]);
      expect(project.has('src/new.ts')).toBe(false);
    },
  );
});

test.each(HOSTS)('%s stays guarded after the agent changes folder', async (host) => {
  const project = userProject({ hosts: [host] });
  const agent = await sessionForTest(host, project.root);
  await agent.shell('cd src');
  // Some clients keep the shell's folder between calls, and some don't.
  const path = (await agent.shell('pwd')).includes(`${project.root}/src`) ? 'new.ts' : 'src/new.ts';
  const denial = await agent.shell(`echo x > ${path}`);
  expect(project.has('src/new.ts')).toBe(false);
  expect(denial).toContain(RULES[0]);
});

test.each(['codex', 'copilot'])('%s skips the hooks until they are trusted', async (host) => {
  const project = userProject({ hosts: [host] });
  const agent = await sessionForTest(host, project.root, { trust: false });
  await agent.write('src/new.ts', 'export {};\n');
  expect(project.has('src/new.ts')).toBe(true);
});
