import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { badIndex, changeProject, INDEX_RULE } from '../../../support/changes.js';
import { commitAll, scratchFolder } from '../../../support/files.js';
import { projectAt } from '../../../support/project.js';
import { verify } from './support.js';

const STRICT = { gates: { content: { rules: [INDEX_RULE] } } };
const BAD = { 'db/a.sql': badIndex('a') };
const CAUGHT = { status: 1, places: ['error content db/a.sql:1'], policyChanged: true };

test.each([
  ['empties the policy', (project) => project.write({ 'preflight.config.json': {} })],
  ['removes the policy', (project) => rmSync(project.path('preflight.config.json'))],
  ['plants a policy in a folder', (project) => project.write({ 'db/preflight.config.json': {} })],
])("a change that %s is still checked by the base's", (_, weaken) => {
  const project = changeProject();
  project.write(BAD);
  weaken(project);
  expect(verify(project, '--base', 'HEAD')).toMatchObject({
    ...CAUGHT,
    notes: [expect.stringContaining('The policy changed')],
  });
});

test("a team's gate and what it imports come from the base, and its message finds its file", () => {
  const gate = `const frozen = require('./frozen'); module.exports = { id: 'frozen', kind: 'prohibition', traits: { judgesChanges: true },
    before: ({ writes }) => writes.some(({ file }) => file === frozen) ? { decision: 'deny', message: 'It is frozen.' } : undefined };`;
  const files = { 'tools/gate.cjs': gate, 'tools/frozen.js': "module.exports = 'src/math.ts';" };
  const project = changeProject({ config: { plugins: ['tools/gate.cjs'] }, files });
  project.write({ 'tools/frozen.js': "module.exports = '';", 'src/a.ts': '', 'src/math.ts': '' });
  expect(verify(project, '--base', 'HEAD')).toMatchObject({
    places: ['error frozen src/math.ts:1'],
    policyChanged: true,
  });
  expect(verify(project).places).toEqual([]);
});

test.each([
  ['has none', {}, 'has no policy'],
  ['has a broken one', { 'preflight.config.json': '{' }, 'is broken'],
])("where the base %s, the change's own applies", (_, files, note) => {
  const project = projectAt(commitAll(scratchFolder(files)));
  project.write({ ...BAD, 'preflight.config.json': STRICT });
  const outcome = verify(project, '--base', 'HEAD');
  expect(outcome).toMatchObject(CAUGHT);
  expect(outcome.notes.join()).toContain(note);
  expect(outcome.notes.join()).not.toContain('was checked with the policy of');
});

test('a change that breaks the policy fails', () => {
  const project = changeProject();
  project.write({ 'preflight.config.json': '{\n"maxDeny": 0 }' });
  expect(verify(project, '--base', 'HEAD').places).toEqual(['error config preflight.config.json:2']);
  expect(verify(project)).toMatchObject({ status: 2, stderr: expect.stringContaining('line 2') });
});

test("a folder's policy doesn't judge its own file", () => {
  const project = changeProject();
  project.write({ 'frozen/preflight.config.json': { gates: { 'read-only': {} } }, 'frozen/a.txt': '' });
  expect(verify(project).places).toEqual(['error read-only frozen/a.txt:1']);
});

test('a folder that has its own policy in the base is judged by that', () => {
  const project = changeProject({ files: { 'legacy/preflight.config.json': {} } });
  project.write({ ...BAD, 'legacy/b.sql': badIndex('b') });
  for (const args of [[], ['--base', 'HEAD']]) expect(verify(project, ...args).places).toEqual(CAUGHT.places);
});
