import { spawnSync } from 'node:child_process';
import { chownSync, lstatSync, readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { replaceFile } from '../../state/files.js';
import { agentOf } from '../support/agent.js';
import { git, PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { createProject } from '../support/project.js';

const CLAUDE = '.claude/settings.json';

test.each(['disable', 'off --team', 'init --host codex'])('`%s`, killed while writing, leaves git nothing', (words) => {
  const project = createProject({ git: true, hosts: ['claude'] });
  const folder = scratchFolder({
    'kill.cjs': `const fs = require('fs'), rename = fs.renameSync;
      fs.renameSync = (from, to) => /state|cache/.test(to) ? rename(from, to) : process.kill(process.pid, 'SIGKILL');`,
  });
  const args = ['--require', `${folder}/kill.cjs`, `${PACKAGE_ROOT}/dist/preflight.cjs`, ...words.split(' ')];
  expect(spawnSync(process.execPath, args, { cwd: project.root }).signal).toBe('SIGKILL');
  expect(String(git(project.root, 'status', '--porcelain', '--untracked-files=all'))).toBe('');
});

test('a later write in the folder removes what a killed one left, but not one that is under way', () => {
  const folder = scratchFolder({ '.preflight-tmp-old/.git': 'x', '.preflight-tmp-new/.git': 'x' });
  utimesSync(`${folder}/.preflight-tmp-old`, 1, 1);
  replaceFile(`${folder}/a.json`, '{}');
  expect(readdirSync(folder).sort()).toEqual(['.preflight-tmp-new', 'a.json']);
});

test.runIf(process.getuid?.() === 0)("what root rewrites or makes in someone's project is still theirs", () => {
  const project = createProject({ hosts: ['claude'] });
  const everything = () =>
    ['.claude', '.preflight'].flatMap((top) => [
      top,
      ...readdirSync(project.path(top), { recursive: true }).map((name) => `${top}/${name}`),
    ]);
  for (const file of everything()) chownSync(project.path(file), 1234, 1235);
  agentOf(project).comply();
  for (const command of ['off', 'disable', 'restore']) expect(project.cli([command]).status).toBe(0);
  const strays = everything().filter((file) => {
    const { uid, gid } = lstatSync(project.path(file));
    // The sheet is the agent's own work.
    return (uid !== 1234 || gid !== 1235) && !file.endsWith('.md');
  });
  expect([everything().includes(CLAUDE), strays]).toEqual([true, []]);
});
