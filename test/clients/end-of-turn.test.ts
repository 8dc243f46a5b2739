import { describe, expect, test } from 'vitest';
import { badIndex, INDEX_RULE, ORIGINAL, REWRITE } from '../support/changes.js';
import { HOSTS } from './rig/clients.js';
import { sheetNamedIn, userProject } from './rig/project.js';
import { sessionForTest } from './rig/session.js';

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

// `opencode run` exits as soon as the agent is idle, so nothing can be sent back there.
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
