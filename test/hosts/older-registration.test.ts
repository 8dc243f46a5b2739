import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapters } from '../../hosts/index.js';
import { agentOf } from '../support/agent.js';
import { badIndex, changeProject, put } from '../support/changes.js';
import { PACKAGE_ROOT } from '../support/files.js';

const RELEASED_HOSTS = ['cursor', 'claude', 'codex', 'gemini', 'copilot'];
const END_OF_TURN = /stop|AfterAgent/i;

test('doctor only notes a registration without the end of the turn, and init adds it', () => {
  const project = changeProject();
  for (const { files } of RELEASED_HOSTS.map((host) => adapters[host])) {
    const settings = JSON.parse(project.read(files.project));
    const hooks = Object.fromEntries(Object.entries(settings.hooks).filter(([event]) => !END_OF_TURN.test(event)));
    project.write({ [files.project]: { ...settings, hooks } });
  }
  const notes = () => {
    const { status, stdout } = project.cli(['doctor', '--json']);
    return [
      status,
      JSON.parse(stdout).findings.flatMap(({ level, message }) => (message.includes('end of its turn') ? level : [])),
    ];
  };
  expect(notes()).toEqual([0, RELEASED_HOSTS.map(() => 'note')]);
  project.cli(['init', '--host', RELEASED_HOSTS.join()]);
  expect(notes()).toEqual([0, []]);
});

test.each(RELEASED_HOSTS)(
  '%s: the released launcher hands the end of a turn on, and passes it when switched off',
  (host) => {
    const project = changeProject({ hosts: [host] });
    project.write({
      '.preflight/hook.cjs': readFileSync(
        join(PACKAGE_ROOT, 'test/fixtures/release-0.1.0/project/dot-preflight/hook.cjs.txt'),
      ),
    });
    const agent = agentOf(project, host);
    agent.run(put('db/a.sql', badIndex('a')));
    project.write({ '.preflight/HOOKS_OFF': '' });
    expect(agent.stop().reply).toEqual({});
    project.cli(['on']);
    expect(agent.stop().sentBack).toContain('db/a.sql');
  },
);
