import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { git, scratchFolder } from '../../support/files.js';
import { createProject, projectAt, REAL_PROCESSES } from '../../support/project.js';

const suggestedFind = (agent) => /look up a function: (.*) find NAME/.exec(agent.write('src/a.ts').reason)[1];

function worktreeOf(project) {
  const root = `${scratchFolder()}/work tree`;
  git(project.root, 'worktree', 'add', '-q', '--detach', root);
  return projectAt(root, REAL_PROCESSES);
}

const typed = (project, line) => spawnSync(line, { shell: true, cwd: project.root, encoding: 'utf8' });

test('the command that a denial gives runs in a worktree with no node_modules, for find, off and on', () => {
  const worktree = worktreeOf(createProject({ git: true }));
  const agent = agentOf(worktree);
  const command = suggestedFind(agent);
  expect(command).toBe('node .preflight/cli.cjs');
  expect(agent.run(`${command} find sceneBounds`).output).toContain('src/math.ts :: calculateSceneBounds');
  expect(agent.run(`${command} off`).reason).toContain('only a person');
  expect(agent.write('.preflight/cli.cjs').reason).toContain('only a person');
  expect(typed(worktree, `${command} off`).status).toBe(0);
  expect(agent.write('src/a.ts').denied).toBe(false);
  expect(typed(worktree, `${command} on`).status).toBe(0);
  expect(agent.write('src/a.ts').denied).toBe(true);
});

test('where init wrote no such file, the denial names the package that the hook runs', () => {
  const worktree = worktreeOf(createProject({ git: true }));
  rmSync(worktree.path('.preflight/cli.cjs'));
  const agent = agentOf(worktree);
  expect(agent.run(`${suggestedFind(agent)} find sceneBounds`).output).toContain('calculateSceneBounds');
});

test('without the package it says what to install, and fetches nothing', () => {
  const project = createProject();
  rmSync(project.path('node_modules'), { recursive: true });
  expect(typed(project, 'node .preflight/cli.cjs status')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('npm install'),
  });
});

test('no doc or message sends anyone to npx, which would fetch another package named preflight', () => {
  const { stdout } = spawnSync('git', ['grep', '-nE', 'npx (--no-install )?preflight [a-z.]', '--', ':!test'], {
    encoding: 'utf8',
  });
  expect(stdout).toBe('');
});
