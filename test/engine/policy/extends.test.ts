import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compilePolicy, loadPolicy } from '../../../engine/policy/load-policy.js';
import { projectSource } from '../../../engine/policy/source.js';
import { builtIns } from '../../../hosts/built-ins.js';
import { agentOf } from '../../support/agent.js';
import { scratchFolder, writeFiles } from '../../support/files.js';
import { createProject } from '../../support/project.js';

const CONFIG = 'preflight.config.json';
const load = (root) => loadPolicy(projectSource(root), { builtIns });
const forbid = (run) => ({ gates: { commands: { rules: [{ run, instead: `No ${run}.` }] } } });
const run = (command) => ({ kind: 'run', command });

test('keys are merged over a chain of files and packages, and a shared base counts once', async () => {
  const policy = await load(
    scratchFolder({
      [CONFIG]: { extends: ['@acme/policy', '.\\team'], gates: { 'preflight-sheet': { ui: { always: false } } } },
      'team.json': {
        extends: '@acme/policy/base.json',
        maxDeny: 3,
        paths: ['b/**'],
        overrides: [{ paths: ['y'], gates: {} }],
      },
      [`node_modules/@acme/policy/${CONFIG}`]: { extends: './base.json', maxDeny: 2, plugins: ['gate.cjs'] },
      'node_modules/@acme/policy/gate.cjs': "module.exports = { id: 'ours', kind: 'prohibition', before() {} };",
      'node_modules/@acme/policy/base.json': {
        paths: ['a/**'],
        gates: { 'preflight-sheet': { hub: 'H.md', ui: { ask: 'Where?' } } },
        overrides: [{ paths: ['x'], gates: {} }],
      },
    }),
  );
  expect(policy.fault).toBeUndefined();
  expect({ ...policy, overrides: policy.overrides.all() }).toMatchObject({
    maxDeny: 3,
    paths: { patterns: ['b/**'] },
    overrides: [{ paths: { patterns: ['x'] } }, { paths: { patterns: ['y'] } }],
    gates: {
      ours: { mode: 'deny' },
      'preflight-sheet': { options: { hub: 'H.md', ui: { ask: 'Where?', always: false } } },
    },
  });
});

test.each([
  ['{\n"maxDeny": "x" }', /^base\.json, line 2: maxDeny/],
  ['{\n\n"gates": { "commands": { "rules": 1 } } }', /^base\.json, line 3: gates\.commands\.rules/],
  ['{\n"overrides": [\n{ "paths": 1, "gates": {} }] }', /^base\.json, line 3: overrides\[0\]\.paths/],
  ['{\n"overrides": {} }', /^base\.json, line 2: overrides/],
  ['{\n"version": 2 }', /^base\.json, line 2: version: this release/],
  ['{\n"gates": ', /^base\.json, line 2/],
  ['{\n"extends": "./preflight.config.json" }', /^base\.json, line 2: .*config\.json -> base\.json -> preflight/],
  ['{ "extends": [\n"./gone.json"] }', /^base\.json, line 2: extends: "\.\/gone\.json" does not exist/],
  ['{ "extends": "@acme/none" }', /no installed package/],
  ['{ "extends": [1] }', /expected a path/],
])('a fault in %j names its file and line', async (base, fault) => {
  const own = { version: 1, extends: './base.json', gates: { commands: { mode: 'warn' } }, overrides: [] };
  const root = scratchFolder({ [CONFIG]: own, 'base.json': base });
  expect(await load(root)).toMatchObject({ fault: expect.stringMatching(fault), faultIn: `${root}/base.json` });
});

test('a slip in an extended file, and a fault in an own override, are each placed in their file', async () => {
  const root = scratchFolder({
    [CONFIG]: { extends: './b.json' },
    'b.json': '{\n"maxDenny": 1, "overrides": [{ "paths": ["x"], "gates": {} }] }',
  });
  expect((await load(root)).warnings).toEqual([expect.stringMatching(/^b\.json, line 2: unknown key/)]);
  writeFiles(root, { [CONFIG]: '{ "extends": "./b.json",\n\n"overrides": [{ "gates": {} }] }' });
  expect((await load(root)).fault).toMatch(/^preflight\.config\.json, line 3: overrides\[0\]\.paths/);
});

test('a snapshot of version 1 is still the last valid config', async () => {
  const snapshot = JSON.stringify({ v: 1, build: 'old', text: '{ "maxDeny": 2 }', config: { maxDeny: 2 } });
  const root = scratchFolder({ [CONFIG]: '{', '.preflight/state/policy.snapshot': snapshot.repeat(2) });
  expect(await load(root)).toMatchObject({ maxDeny: 2, fault: expect.stringContaining('line 1') });
});

test('the snapshot follows a relinked package and a copied project', async () => {
  const root = scratchFolder({
    [CONFIG]: { extends: 'p' },
    [`node_modules/v1/${CONFIG}`]: { maxDeny: 1 },
    [`node_modules/v2/${CONFIG}`]: { maxDeny: 2 },
  });
  for (const version of [1, 2]) {
    rmSync(`${root}/node_modules/p`, { force: true });
    symlinkSync(`v${version}`, `${root}/node_modules/p`);
    expect((await load(root)).maxDeny).toBe(version);
  }
  const copy = scratchFolder();
  cpSync(root, copy, { recursive: true, verbatimSymlinks: true });
  expect((await load(writeFiles(copy, { [`node_modules/v2/${CONFIG}`]: { maxDeny: 9 } }))).maxDeny).toBe(9);
});

test('extended files can come from elsewhere than the disk', async () => {
  const findExtended = (name) => ({ path: `/past/${name}`, text: '{ "maxDeny": 4 }' });
  const policy = await compilePolicy(projectSource('/past'), '{ "extends": "b.json" }', { builtIns, findExtended });
  expect(policy.maxDeny).toBe(4);
});

test('through the hook: an edit applies at once, the file is protected, and only the broken file may be repaired', () => {
  const project = createProject({
    config: { extends: './policy/base.json' },
    files: { 'policy/base.json': forbid('git push') },
  });
  const agent = agentOf(project);
  expect(agent.ask(run('git push')).reason).toContain('No git push.');
  project.write({ 'policy/base.json': forbid('git stash') });
  expect([agent.ask(run('git push')).denied, agent.ask(run('git stash')).denied]).toEqual([false, true]);
  expect([agent.write('policy/base.json', '{}').denied, agent.ask(run('rm -r policy')).denied]).toEqual([true, true]);

  project.write({ 'policy/base.json': '{' });
  expect([agent.ask(run('git stash')).denied, agent.write(CONFIG, '{}').denied]).toEqual([true, true]);
  expect(agent.write('policy/base.json', '{}').denied).toBe(false);
});

test('an extended file is protected where it lies in another project', () => {
  const other = createProject({ config: {}, files: { 'base.json': {} } });
  const project = createProject({ config: { extends: other.path('base.json') } });
  expect(agentOf(project).write(other.path('base.json'), '{}').reason).toContain('is the policy');
});

test('the top-level mode is the default of every gate but self-protect', async () => {
  const gates = { 'read-before-edit': {}, 'read-guard': { mode: 'deny' } };
  const overrides = [{ paths: ['x'], gates: { heredoc: {} } }];
  const policy = await load(scratchFolder({ [CONFIG]: { mode: 'warn', gates, overrides } }));
  expect(policy.gates).toMatchObject({
    'read-before-edit': { mode: 'warn' },
    'read-guard': { mode: 'deny' },
    'self-protect': { mode: 'deny' },
  });
  expect(policy.overrides.all()[0].gates.heredoc.alone.mode).toBe('warn');
});
