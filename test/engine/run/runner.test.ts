import { expect, test } from 'vitest';
import { defineGate } from '../../../api/index.js';
import { testGate } from '../../../api/testing.js';
import { agentOf } from '../../support/agent.js';
import { createProject } from '../../support/project.js';

function withGate(members, gates = {}) {
  const project = createProject({
    config: { plugins: ['gate.cjs'], gates },
    hosts: ['claude'],
    files: { 'gate.cjs': `module.exports = { id: 'ours', kind: 'procedural', ${members} };` },
  });
  return { project, agent: agentOf(project) };
}

test('a message arrives as the gate wrote it, even where its paragraphs start alike', () => {
  const message = 'Not this:\n\n```ts\nvar a;\n```\n\nBut this:\n\n```ts\nlet a;\n```';
  const { agent } = withGate(`before: () => ({ decision: 'deny', message: ${JSON.stringify(message)} })`);
  expect(agent.write('src/a.ts').reason).toBe(message);
});

const latch = defineGate({
  id: 'ours',
  kind: 'procedural',
  description: 'Writing "set" closes it, and writing "clear" opens it.',
  before({ writes: [write], agent }) {
    if (write.file === 'set') return { decision: 'pass', facts: { closed: true } };
    if (write.file === 'clear') return { decision: 'pass', facts: { closed: null } };
    return agent.facts.last('closed') ? { decision: 'deny', message: 'Closed.' } : undefined;
  },
});

testGate(latch, {
  test,
  deny: [{ after: [{ write: 'set' }], write: 'other' }],
  pass: [{ name: 'a null fact clears the old value', after: [{ write: 'set' }, { write: 'clear' }], write: 'other' }],
});

test('a null fact clears the old value in the real journal too', () => {
  const { agent } = withGate(String(latch.before));
  agent.write('set');
  expect(agent.write('other').denied).toBe(true);
  agent.write('clear');
  expect(agent.write('other').denied).toBe(false);
});

test('a crash in pending is logged and shown by status', () => {
  const { project, agent } = withGate(`pending() { throw new Error('no answer'); }`);
  project.write({ 'gen.js': '' });
  agent.run('node gen.js');
  expect(project.log('--outcome', 'warn')).toMatchObject([{ gate: 'ours', reason: 'gate-failed' }]);
  expect(project.cli(['status']).stdout).toContain('The gate "ours" failed: no answer');
});

test('a crash in demands is told to the person and logged', () => {
  const { project, agent } = withGate(`demands() { throw new Error('no answer'); }`, { 'read-only': {} });
  expect(agent.write('src/a.ts')).toMatchObject({
    reason: expect.stringContaining('read-only'),
    notice: expect.stringContaining('The gate "ours" failed: no answer'),
  });
  expect(project.log('--outcome', 'warn')).toMatchObject([{ gate: 'ours', reason: 'gate-failed' }]);
});

test('a required read excuses the program that prints it, and no other on the line', () => {
  const gates = { 'required-reads': { files: ['docs/rules.md'] }, commands: { rules: [{ run: ['printf', 'cat'] }] } };
  const agent = agentOf(createProject({ config: { gates } }));
  expect(agent.run('cat docs/rules.md; printf hi').reason).toContain('`printf` is not allowed');
  expect(agent.run('cat docs/rules.md | head -5').denied).toBe(false);
  expect(agent.run('cat docs/rules.md').denied).toBe(false);
  expect(agent.run('cat src/a.ts').denied).toBe(true);
});

test("doctor follows the steps of a team's denial", () => {
  const { project } = withGate(`before({ writes, agent, project }) {
    const path = project.root + '/docs/rules.md';
    if (writes.length === 0 || agent.readState(path).state === 'read') return undefined;
    return { decision: 'deny', message: 'Lies das Handbuch.', steps: [{ kind: 'read', path }] };
  }`);
  const { proofs } = JSON.parse(project.cli(['doctor', '--json']).stdout);
  expect(proofs[0].steps).toEqual(['read docs/rules.md']);
});
