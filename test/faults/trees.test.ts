import { expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { commitAll, git, scratchFolder } from '../support/files.js';
import { createProject, PATIENT_PROCESSES } from '../support/project.js';

const config = { paths: ['**'], gates: { 'required-reads': { files: ['docs/rules.md'] } } };

function addSubmodule(root, source, folder) {
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', source, folder);
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'update', '-q', '--init', '--recursive');
  return commitAll(root);
}

test('files that git ignores in a submodule are not guarded', () => {
  const inner = commitAll(scratchFolder({ '.gitignore': 'cache/\n' }));
  const library = addSubmodule(commitAll(scratchFolder({ '.gitignore': 'out/\n' })), inner, 'inner');
  const project = createProject({ config, git: true, files: { '.gitignore': 'node_modules\nbuild/\n' } });
  addSubmodule(project.root, library, 'libs/a');
  project.write({ 'build/clone/a.ts': '' });
  commitAll(project.path('build/clone'));
  const denied = (files) => agentOf(project).ask({ kind: 'run', command: `touch ${files}` }).denied;

  expect(denied('libs/a/out/a.ts libs/a/inner/cache/a.ts build/a.ts build/clone/a.ts')).toBe(false);
  expect(['libs/a/a.ts', 'libs/a/build/a.ts', 'libs/a/inner/out/a.ts'].map(denied)).toEqual([true, true, true]);

  project.write({ 'make.sh': 'mkdir libs/a/out; echo 1 > libs/a/out/a.ts; echo 1 > libs/a/b.ts' });
  expect(agentOf(project).run('sh make.sh').context).toMatch(/gate was closed: \S*libs\/a\/b\.ts\. /);
});

test('without git, the check after a script goes on past a folder that cannot be read', () => {
  // Permissions don't bind root, so the refusal is staged.
  const refusal = `const fs = require('fs'), { readdirSync } = fs;
    fs.readdirSync = (folder, options) => {
      if (String(folder).endsWith('/locked')) throw Object.assign(new Error('denied'), { code: 'EACCES' });
      return readdirSync(folder, options);
    };`;
  const env = {
    ...PATIENT_PROCESSES,
    NODE_OPTIONS: `${PATIENT_PROCESSES.NODE_OPTIONS} --require ${scratchFolder({ 'refuse.cjs': refusal })}/refuse.cjs`,
  };
  const project = createProject({ config, env, files: { 'locked/a.ts': '', 'make.sh': 'echo 1 > src/a.ts' } });
  expect(agentOf(project).run('sh make.sh').context).toMatch(/gate was closed: \S*src\/a\.ts/);
});
