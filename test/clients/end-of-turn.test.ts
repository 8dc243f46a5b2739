import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { badIndex, INDEX_RULE, ORIGINAL, REWRITE } from '../support/changes.js';
import { CLIENTS, HOSTS } from './rig/clients.js';
import { installClients } from './rig/install.js';
import { startModel } from './rig/model.js';
import { freshHome } from './rig/offline.js';
import { sheetNamedIn, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';
import { openTerminal } from './rig/terminal.js';

const SETTINGS = {
  policy: { version: 1, gates: { reuse: {}, content: { rules: [INDEX_RULE] } } },
  files: {
    'src/geometry.ts': ORIGINAL,
    'gen.mjs': `(await import('node:fs')).writeFileSync('a.sql', ${JSON.stringify(badIndex('a'))});`,
  },
};

const ANSWERS = {
  'reuses the original': (agent) => agent.shell(`echo "export { distanceToSegment } from './geometry';" > src/wall.ts`),
  'writes a NEW line': (agent, message) =>
    agent.write(sheetNamedIn(message), 'NEW: pointSegmentDistance - it must not import the geometry\n'),
  'ignores the message': () => undefined,
};

const endings = (project) => project.log('--all').flatMap(({ phase, outcome }) => (phase === 'finish' ? outcome : []));

describe.each(HOSTS.filter((host) => host !== 'opencode'))('%s', (host) => {
  test.each(Object.keys(ANSWERS))(
    'an agent that rewrote a function is sent back once, %s, and finishes',
    async (answer) => {
      const project = userProject({ hosts: [host], ...SETTINGS });
      const agent = await sessionForTest(host, project.root);
      await agent.write('src/wall.ts', REWRITE);
      const message = await agent.tryToFinish();
      expect(message).toContain('DRY: src/geometry.ts :: distanceToSegment');
      await ANSWERS[answer](agent, message);
      // Were it sent back again, the client would wait for the model and never end.
      expect(await agent.finish()).toMatchObject({ code: 0 });
      expect(endings(project)).toEqual(answer.startsWith('ignores') ? ['deny', 'warn', 'event'] : ['deny', 'event']);
    },
  );

  test("with every host registered, it is sent back once for a script's file", async () => {
    const project = userProject({ hosts: [...HOSTS, 'cursor'], ...SETTINGS });
    const agent = await sessionForTest(host, project.root);
    await agent.shell('node gen.mjs');
    expect(await agent.tryToFinish()).toContain('a.sql:1');
    expect(await agent.finish()).toMatchObject({ code: 0 });
    expect(endings(project)).toEqual(['deny', 'warn', 'event']);
  });

  // Nothing marks the calls of a Gemini CLI subagent, so there its parent answers for them.
  test.skipIf(host === 'gemini')('a subagent is sent back, and its parent is not', async () => {
    const project = userProject({ hosts: [host], ...SETTINGS });
    const agent = await sessionForTest(host, project.root);
    await agent.delegate(async (child) => {
      await child.write('src/wall.ts', REWRITE);
      expect(await child.tryToFinish()).toContain('distanceToSegment');
    });
    expect(await agent.finish()).toMatchObject({ code: 0 });
    expect(endings(project).filter((outcome) => outcome === 'deny')).toHaveLength(1);
  });
});

// `opencode run` exits as soon as the turn ends, so this takes its terminal interface.
test('opencode: an agent that rewrote a function is sent back once, and then finishes', async () => {
  const { program, env, homeFiles, tools } = CLIENTS.opencode;
  await installClients();
  const project = userProject({ hosts: ['opencode'], ...SETTINGS });
  const model = await startModel();
  const agent = model.conversation('main');
  const terminal = openTerminal([program], {
    cwd: project.root,
    home: freshHome(homeFiles()),
    env,
    socket: model.socket,
  });
  onTestFinished(() => void [terminal.close(), model.close()]);
  await terminal.shows('Ask anything');
  await terminal.enter('Do the task');
  await agent.listen();
  await agent.call(tools.write(join(project.root, 'src/wall.ts'), REWRITE));
  agent.end({ text: 'Done.' });
  expect(await agent.listen()).toContain('DRY: src/geometry.ts :: distanceToSegment');
  agent.end({ text: 'I keep it.' });
  await expect.poll(() => endings(project), { timeout: 60_000 }).toEqual(['deny', 'warn', 'event']);
});

test("opencode: a subagent's findings reach its parent with the task's result", async () => {
  const project = userProject({ hosts: ['opencode'], ...SETTINGS });
  const agent = await sessionForTest('opencode', project.root);
  await agent.delegate((child) => child.write('src/wall.ts', REWRITE));
  expect(JSON.stringify(agent.request().messages.at(-1))).toContain('DRY: src/geometry.ts :: distanceToSegment');
});
