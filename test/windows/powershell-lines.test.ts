import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { adapters } from '../../hosts/index.js';
import { HOSTS } from '../support/agent.js';
import { doctor } from '../support/doctor.js';
import { PACKAGE_ROOT } from '../support/files.js';
import { createProject } from '../support/project.js';
import { guardedWrite, hooksIn, testLinesUnder } from '../support/registered-lines.js';
import { powerShellEnv, runInPowerShell } from './rig/powershell.js';

testLinesUnder(runInPowerShell);

// Windows PowerShell 5.1 passes arguments this way.
test.each(HOSTS)('every line of %s survives the legacy way of passing arguments', (host) => {
  const project = createProject({ hosts: [host] });
  const { input, obey } = guardedWrite(project, host);
  for (const line of new Set(hooksIn(project, host).map(({ command }) => command))) {
    const result = runInPowerShell(`$PSNativeCommandArgumentPassing = 'Legacy'; ${line}`, { cwd: project.root, input });
    expect(obey(result).reason).toContain('docs/rules.md');
  }
});

test("the plugin's line runs untouched", () => {
  const project = createProject({ hosts: ['claude'] });
  const { hooks } = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'plugins/preflight/hooks/hooks.json'), 'utf8'));
  const { input, obey } = guardedWrite(project, 'claude');
  const env = { CLAUDE_PLUGIN_ROOT: PACKAGE_ROOT };
  for (const line of new Set(Object.values(hooks).map(([group]) => group.hooks[0].command)))
    expect(obey(runInPowerShell(line, { cwd: project.root, env, input })).reason).toContain('docs/rules.md');
});

test("doctor fails the first release's line where Claude Code would use PowerShell, and init mends it", () => {
  const project = createProject({
    hosts: ['claude'],
    config: { gates: { 'required-reads': { files: ['docs/rules.md'] } } },
  });
  const settings = JSON.parse(project.read('.claude/settings.json'));
  Object.assign(settings.hooks.PreToolUse[0].hooks[0], { command: adapters.claude.formerLine, shell: 'powershell' });
  project.write({ '.claude/settings.json': settings });

  const before = doctor(project, [], powerShellEnv());
  expect([before.status, before.problems]).toEqual([1, ['fail hook-not-working']]);
  expect(before.text('hook-not-working')).toMatch(/under PowerShell.*Cannot find module/);

  project.cli(['init']);
  expect(project.read('.claude/settings.json')).toContain('"shell": "powershell"');
  expect(doctor(project, [], powerShellEnv())).toMatchObject({ status: 0, problems: [], proofs: [{ host: 'claude' }] });
});
