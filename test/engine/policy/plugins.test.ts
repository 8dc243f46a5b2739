import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { createProject } from '../../support/project.js';

const NO_TODO = `import { defineGate, deny, resultingText, type Write } from 'preflight-gate';
export default defineGate({
  id: 'no-todo',
  kind: 'procedural',
  description: 'No markers.',
  options: ({ z }) => ({ word: z._default(z.string(), 'TODO') }),
  before({ writes, options }) {
    const marked = writes.find((write: Write) => resultingText(write)?.includes(options.word));
    return marked && deny(\`Remove \${options.word} from \${marked.file}.\`, { reason: 'deny-marker' });
  },
});`;

const withPlugin = (source, config = {}, file = 'tools/gate.ts') => {
  const project = createProject({ config: { maxDeny: 2, plugins: [file], ...config }, files: { [file]: source } });
  return { project, agent: agentOf(project) };
};
const gateThat = (body, kind = 'prohibition') =>
  `module.exports = { id: 'odd', kind: '${kind}', before(context) { ${body} } };`;

test("a team's gate gets actions, options, MAX_DENY and the log", () => {
  const { project, agent } = withPlugin(NO_TODO, { gates: { 'no-todo': { word: 'FIXME' } } });
  expect(agent.write('src/b.ts', '// TODO\n').denied).toBe(false);
  const attempts = [1, 2, 3].map(() => agent.run("echo '// FIXME' >> src/a.ts").reason);
  expect(attempts).toEqual(['Remove FIXME from src/a.ts.', 'Remove FIXME from src/a.ts.', undefined]);
  expect(project.log('--outcome', 'deny')[0]).toMatchObject({ gate: 'no-todo', reason: 'deny-marker' });
});

test('it gets modes and overrides, and its options are checked', () => {
  const { project, agent } = withPlugin(NO_TODO, {
    gates: { 'no-todo': { mode: 'warn', wrod: 'x' } },
    overrides: [{ paths: ['docs/**'], gates: { 'no-todo': { mode: 'off' } } }],
  });
  expect(agent.write('src/a.ts', 'TODO')).toMatchObject({
    denied: false,
    context: expect.stringContaining('Remove TODO'),
    notice: expect.stringContaining('"word"'),
  });
  expect(agent.write('docs/a.md', 'TODO').context).toBeUndefined();
  project.write({ 'preflight.config.json': { plugins: ['tools/gate.ts'], gates: { 'no-todo': { word: 1 } } } });
  expect(agent.read('src/a.ts').notice).toContain('gates.no-todo.word: expected string');
});

test('an edit of its file applies at once, and only a person may make it', () => {
  const { project, agent } = withPlugin(NO_TODO);
  expect(agent.run('sed -i s/TODO/x/ tools/gate.ts').reason).toContain('tools/gate.ts is a gate');
  project.write({ 'tools/gate.ts': NO_TODO.replace('Remove', 'Finish') });
  expect(agent.write('src/a.ts', 'TODO').reason).toBe('Finish TODO from src/a.ts.');
});

test('it may be an ES module', () => {
  const { agent } = withPlugin(NO_TODO.replace(', type Write', '').replace(': Write', ''), {}, 'tools/gate.mjs');
  expect(agent.write('src/a.ts', 'TODO').reason).toContain('Remove TODO');
});

test.each([
  ['throws', gateThat("throw new Error('boom');"), 'boom'],
  [
    'hangs on a promise',
    gateThat('if (context.writes.length) return new Promise(() => setInterval(() => {}, 50));'),
    'no answer within',
  ],
  ['loops', gateThat('while (context.writes.length);'), 'timed out'],
  ['returns nonsense', gateThat('return 42;'), 'no valid answer'],
  ['denies without a message', gateThat("return { decision: 'deny' };"), 'no valid answer'],
  ['exits', gateThat('process.exit(3);'), 'process.exit'],
  ["doesn't parse", 'module.exports = {', 'did not load'],
  ['exports no gate', 'module.exports = 1;', 'defineGate'],
  ["takes a built-in gate's id", "module.exports = { id: 'commands', kind: 'prohibition' };", 'is taken'],
])('a gate that %s denies writes with the cause until MAX_DENY, and stops nothing else', (_, source, cause) => {
  const gates = { commands: { rules: [{ run: ['git commit'] }] } };
  const { agent } = withPlugin(source, { maxDeny: 1, gates }, 'tools/gate.cjs');
  expect([
    agent.ask({ kind: 'read', path: 'src/a.ts' }).denied,
    agent.ask({ kind: 'run', command: 'git commit' }).denied,
  ]).toEqual([false, true]);
  expect(agent.ask({ kind: 'write', path: 'src/a.ts' }).reason).toContain(cause);
  expect(agent.ask({ kind: 'write', path: 'src/a.ts' }).denied).toBe(false);
});

test("what a gate prints or leaves behind doesn't spoil the reply", () => {
  const { agent } = withPlugin(
    gateThat(
      "console.log('debug'); Promise.reject(new Error('late')); return new Promise((ok) => setTimeout(ok, 20));",
    ),
    {},
    'gate.cjs',
  );
  expect(agent.write('src/a.ts').reply).toEqual({});
});

test('a repository that a call merely touches keeps its policy, but its plugins never run', () => {
  const source =
    "require('fs').writeFileSync(__dirname + '/ran', ''); module.exports = { id: 'x', kind: 'prohibition' };";
  const { project: stranger } = withPlugin(source, { gates: { 'read-only': {} } }, 'gate.cjs');
  const agent = agentOf(createProject());
  expect([agent.read(stranger.path('src/a.ts')).denied, agent.write(stranger.path('src/a.ts')).denied]).toEqual([
    false,
    true,
  ]);
  expect(stranger.has('ran')).toBe(false);
});
