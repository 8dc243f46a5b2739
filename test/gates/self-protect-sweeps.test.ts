// Real git is the judge: a command is denied exactly if it would remove the log, and the form that is offered spares it.
import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { createProject } from '../support/project.js';

const LOG = '.preflight/state/audit/kept.jsonl';
const project = createProject({
  config: { gates: {} },
  files: { '.gitignore': 'node_modules\nout\n' },
  git: true,
  hosts: ['claude'],
});
const agent = agentOf(project);
// The linked package must outlast each sweep.
execSync(
  'git add -f node_modules && git config user.name a && git config user.email a@example.com && git commit -qm link',
  { cwd: project.root },
);

function sweep(command, cwd = project.root) {
  project.write({ [LOG]: '\n', '.preflight/state/.gitignore': '*\n', 'out/a.js': '', 'src/out/b.js': '' });
  execSync(command, { cwd, stdio: 'ignore' });
  return { log: project.has(LOG), out: project.has('out/a.js') };
}

test.each([
  'git clean -fdx',
  'git clean -fX .',
  'git clean -fdX -e .preflight',
  "git clean -ffdx -e node_modules '*'",
  'cd src && git clean -fdx ..',
  'git -C .preflight clean -xdf',
  'git -C . clean -xdf',
  'git -C src -C .. clean -xdf',
  'env -C ./ git clean -xdf',
  'git stash --all',
  'git stash save -a',
  'cd src && git stash push -a -m "a note"',
  'git clean -fd',
  'git clean -fx',
  'git clean -ndx',
  'git clean -fdx src out',
  'cd src && git clean -fdx',
  'git clean -fdx -e .preflight',
  'git clean -fdx --exclude=/.preflight/state/',
  "git clean -fdX -e '!.preflight/**'",
  "git clean -fdx -- . ':(exclude).preflight'",
  'git stash -u',
  'git stash push --all -- src',
])('%s', (command) => {
  const { denied, reason } = agent.ask({ kind: 'run', command });
  const { log, out } = sweep(command);
  expect(denied).toBe(!log);
  if (!denied) return;
  const [, cwd = project.root, offered] = /this way(?: in (.*))?, which spares that:\n {2}(.*)/.exec(reason);
  expect(agent.ask({ kind: 'run', command: `cd '${cwd}' && ${offered}` }).reason).toBeUndefined();
  expect(sweep(offered, cwd)).toEqual({ log: true, out });
});
