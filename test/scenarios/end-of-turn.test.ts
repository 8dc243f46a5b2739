import { describe, expect, test } from 'vitest';
import { agentOf, HOSTS, sendToHook } from '../support/agent.js';
import { badIndex, changeProject, COPY, INDEX_RULE, put, REWRITE } from '../support/changes.js';
import { DIALECTS } from '../support/host-dialects.js';

// The real clients play this in test/clients. Here it is Cursor's turn, with one host that shows notices.
describe.each(['cursor', 'claude'])('%s', (host) => {
  test('an agent that rewrote a function is sent back once, whatever it then does', () => {
    const project = changeProject({ gates: { reuse: {} }, hosts: [host] });
    const answers = {
      reuses: (agent) => agent.write('src/wall.ts', "export { distanceToSegment } from './geometry';\n"),
      declares: (agent) => agent.write(agent.sheet, 'NEW: pointSegmentDistance - it must not import the geometry\n'),
      ignores: () => undefined,
    };
    for (const [name, answer] of Object.entries(answers)) {
      project.write({ 'src/wall.ts': '' });
      const agent = agentOf(project, host);
      expect(agent.write('src/wall.ts', REWRITE).denied).toBe(false);
      const { sentBack } = agent.stop();
      expect(sentBack).toContain('src/wall.ts:1: pointSegmentDistance');
      expect(sentBack).toContain('DRY: src/geometry.ts :: distanceToSegment');
      expect(sentBack).toContain(`preflight_${agent.id}.md`);
      answer(agent);
      const second = agent.stop({ again: true });
      expect(second.sentBack).toBeUndefined();
      if (host !== 'cursor') expect(Boolean(second.notice)).toBe(name === 'ignores');
      agent.write('src/b.ts');
      expect(agent.stop().reply).toEqual({});
    }
    const ends = project.log().filter(({ phase, outcome }) => phase === 'finish' && outcome !== 'event');
    expect(ends.map(({ outcome }) => outcome)).toEqual(['deny', 'deny', 'deny', 'warn']);
    expect(JSON.parse(project.cli(['report', '--json']).stdout).endings).toMatchObject({ complied: 2, gotPast: 1 });
  });
});

describe.each(HOSTS)('%s', (host) => {
  test('what a script adds is said after it, and again at the end', () => {
    const agent = agentOf(changeProject({ hosts: [host] }), host);
    expect(agent.run(put('db/new.sql', badIndex('a'))).context).toContain('db/new.sql:1');
    expect(agent.stop().sentBack).toMatch(/db\/new.sql:1: .*CREATE INDEX a[^]*Add CONCURRENTLY/);
    expect(agent.stop({ again: true }).sentBack).toBeUndefined();
  });
});

test('one message has the findings of all gates, and a copy is named once', () => {
  const frontmatter = { rules: [{ paths: ['docs/*.md'], require: ['title'] }] };
  const redirect = { rules: [{ from: 'vendor', to: 'lib' }] };
  const gates = {
    frontmatter,
    redirect,
    reuse: {},
    duplicates: { mode: 'deny' },
    'read-only': { paths: ['src/a.ts'] },
  };
  const agent = agentOf(changeProject({ gates }));
  const files = {
    'db/n.sql': badIndex('a'),
    'docs/n.md': 'x',
    'docs/rules.md': 'x',
    'vendor/x.ts': 'x',
    'src/a.ts': 'x',
    'src/wall.ts': COPY,
  };
  agent.run(
    Object.entries(files)
      .map(([file, text]) => put(file, text))
      .join('; '),
  );
  const listed = agent.stop().sentBack.match(/^- [^:]+/gm);
  expect(listed.sort()).toEqual(['- db/n.sql', '- docs/n.md', '- src/a.ts', '- src/wall.ts', '- vendor/x.ts']);
});

test('never twice in a row, even if the host does not say so; the new finding waits for the next turn', () => {
  const agent = agentOf(changeProject());
  agent.run(put('db/a.sql', badIndex('a')));
  expect(agent.stop().sentBack).toBeDefined();
  agent.run(put('db/b.sql', badIndex('b')));
  expect(agent.stop().sentBack).toBeUndefined();
  agent.run(put('db/a.sql', 'SELECT 2;\n'));
  expect(agent.stop().sentBack.match(/^- [^:]+/gm)).toEqual(['- db/b.sql']);
});

test('not when another hook has just kept the agent going', () => {
  const agent = agentOf(changeProject());
  agent.run(put('db/a.sql', badIndex('a')));
  expect(agent.stop({ again: true })).toMatchObject({
    sentBack: undefined,
    notice: expect.stringContaining('db/a.sql'),
  });
});

test('warn mode tells the person once, and logs it', () => {
  const project = changeProject({ gates: { content: { mode: 'warn', rules: [INDEX_RULE] } } });
  const agent = agentOf(project);
  agent.write('db/a.sql', badIndex('a'));
  expect(agent.stop()).toMatchObject({ sentBack: undefined, notice: expect.stringContaining('db/a.sql:1') });
  agent.write('src/b.ts');
  expect(agent.stop().reply).toEqual({});
  expect(project.log('--outcome', 'warn').filter(({ phase }) => phase === 'finish')).toMatchObject([
    { gate: 'content' },
  ]);
});

test.each([
  ['cursor', { status: 'aborted' }],
  ['cursor', { status: 'error' }],
  ['copilot', { stopReason: 'cancelled' }],
])('%s: not after %j, but at the end of the next turn', (host, fields) => {
  const agent = agentOf(changeProject({ hosts: [host] }), host);
  agent.run(put('db/a.sql', badIndex('a')));
  expect(agent.stop(fields).reply).toEqual({});
  expect(agent.stop().sentBack).toContain('db/a.sql');
});

test("Cursor's count of follow-ups may stay up after the person's next prompt", () => {
  const agent = agentOf(changeProject(), 'cursor');
  agent.run(put('db/a.sql', badIndex('a')));
  expect([agent.stop().sentBack, agent.stop({ loop_count: 1 }).sentBack]).toEqual([expect.any(String), undefined]);
  agent.run(put('db/b.sql', badIndex('b')));
  expect(agent.stop({ loop_count: 1 }).sentBack).toContain('db/b.sql');
});

test('two registrations deliver one end: Cursor keeps the last reply, and Copilot hears both', () => {
  const project = changeProject();
  const [cursor, copilot] = [agentOf(project, 'cursor'), agentOf(project, 'copilot')];
  cursor.run(put('db/a.sql', badIndex('a')));
  const { reply } = cursor.stop();
  expect(sendToHook(project, 'claude', DIALECTS.cursor.stop(cursor, { again: false }))).toEqual(reply);
  copilot.run(put('db/b.sql', badIndex('b')));
  expect(copilot.stop().sentBack).toBeDefined();
  expect(sendToHook(project, 'claude', { ...DIALECTS.claude.stop(copilot, { again: false }), timestamp: 't' })).toEqual(
    {},
  );
});

test('VS Code gets the fields where it looks for them', () => {
  const project = changeProject();
  const agent = agentOf(project, 'copilot');
  agent.run(put('db/a.sql', badIndex('a')));
  const { hookSpecificOutput } = sendToHook(project, 'copilot', DIALECTS.claude.stop(agent, { again: false }));
  expect(hookSpecificOutput).toEqual({
    hookEventName: 'Stop',
    decision: 'block',
    reason: expect.stringContaining('db/a.sql'),
  });
});

test('a subagent answers for its own changes', () => {
  const parent = agentOf(changeProject());
  const child = parent.spawn();
  child.run(put('db/a.sql', badIndex('a')));
  expect([child.stop().sentBack, parent.stop().sentBack]).toEqual([expect.stringContaining('db/a.sql'), undefined]);
});

test("Copilot's main event in a subagent uses up no send-back", () => {
  const child = agentOf(changeProject(), 'copilot').spawn();
  child.run(put('db/a.sql', badIndex('a')));
  expect([child.stop({ agentName: undefined }).reply, child.stop().sentBack]).toEqual([
    {},
    expect.stringContaining('db/a.sql'),
  ]);
});

test('a turn that changed nothing is not judged, and HOOKS_OFF passes any', () => {
  const project = changeProject();
  const agent = agentOf(project);
  agent.read('src/a.ts');
  agent.run('sh -c true; sh put.sh /dev/null x');
  expect(agent.stop().reply).toEqual({});
  expect(project.log('--all').filter(({ phase }) => phase === 'finish')).toEqual([]);
  agent.run(put('db/a.sql', badIndex('a')));
  project.write({ '.preflight/HOOKS_OFF': '' });
  expect(agent.stop().reply).toEqual({});
});

test("a team's gate may have a finish method, and its crash sends nobody back", () => {
  const gate = (id, body) => `module.exports = { id: '${id}', kind: 'procedural', finish({ writes }) { ${body} } };`;
  const files = {
    'tests.cjs': gate(
      'tests',
      "if (!writes.some((w) => w.file.startsWith('test/'))) return { decision: 'deny', message: 'Add a test.' };",
    ),
    'broken.cjs': gate('broken', "throw new Error('oops');"),
  };
  const agent = agentOf(changeProject({ files, config: { plugins: Object.keys(files) } }));
  agent.write('src/b.ts');
  const { sentBack, notice } = agent.stop();
  expect([sentBack, notice]).toEqual([
    expect.stringMatching(/^[^\n]*\n- src\/b.ts: Add a test.\n[^-]*$/),
    expect.stringContaining('oops'),
  ]);
});
