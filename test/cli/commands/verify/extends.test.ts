import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject } from '../../../support/project.js';

const POLICY = 'packages/policy/preflight.config.json';
const rules = [{ paths: ['**/*.sql'], forbid: 'DROP TABLE', instead: 'Rename it first.' }];

test.each(['policy', './packages/policy'])('a change cannot weaken a policy that is extended as %s', (name) => {
  const files = { [POLICY]: { extends: './rules' }, 'packages/policy/rules.json': { gates: { content: { rules } } } };
  const project = createProject({ config: { extends: name }, files, git: true });
  symlinkSync('../packages/policy', project.path('node_modules/policy'));
  project.write({ 'packages/policy/rules.json': {}, 'src/drop.sql': 'DROP TABLE a;\n' });
  const { status, stdout } = project.cli(['verify', '--base', 'HEAD']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('Rename it first.')]);
  expect(stdout).toContain('packages/policy/rules.json');
});
