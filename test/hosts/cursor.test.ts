import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { badIndex, INDEX_RULE } from '../support/changes.js';
import { DIALECTS } from '../support/host-dialects.js';
import { createProject } from '../support/project.js';

const { cursor } = DIALECTS;

test.each([
  ['/home/a/.cursor/projects/p/agent-transcripts/parent/subagents/child.jsonl', true],
  ['C:\\Users\\a\\.cursor\\projects\\p\\agent-transcripts\\parent\\subagents\\child.jsonl', true],
  ['/home/a/.cursor/projects/p/agent-transcripts/child/child.jsonl', false],
  [null, false],
])("with its transcript at %s, a subagent relies on its parent's sheet: %s", (transcript_path, relies) => {
  const project = createProject();
  agentOf(project, 'cursor', { session: 'parent' }).comply();
  const child = agentOf(project, 'cursor', { session: 'child' });
  const write = cursor.tool({ kind: 'write', path: project.path('src/a.ts'), content: 'x\n' });
  const { reason } = child.send({ ...cursor.before(child, write, 'call'), transcript_path });
  expect(reason).toContain('docs/rules.md');
  expect(reason.includes('sheet')).toBe(!relies);
});

/** The shell is still in src/ from an earlier call, and the hook is sent an empty cwd. */
async function runInSrc(project, agent, command) {
  agent.run('cd src');
  await setTimeout(30);
  const before = agent.ask({ kind: 'run', command });
  expect(before.denied).toBe(false);
  spawnSync('bash', ['-c', command], { cwd: project.path('src') });
  return agent.send(cursor.after(before.payload, { kind: 'run', output: '', exit: 0 }));
}

test('a write that a kept cd takes past a closed gate is caught afterwards', async () => {
  const project = createProject({ git: true });
  const { context } = await runInSrc(project, agentOf(project, 'cursor'), 'echo x > new.ts');
  expect(context).toContain('src/new.ts');
  expect(project.log('--outcome', 'warn')).toMatchObject([{ reason: 'changed-past-gate', changed: ['src/new.ts'] }]);
});

test('what such a write holds is judged under the path where it landed', async () => {
  const rules = [{ ...INDEX_RULE, paths: ['src/*.sql'] }];
  const project = createProject({ git: true, config: { gates: { content: { rules } } } });
  const { context } = await runInSrc(project, agentOf(project, 'cursor'), `echo '${badIndex('a').trim()}' > a.sql`);
  expect(context).toContain('src/a.sql:1');
});
