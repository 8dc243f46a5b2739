import { expect, test } from 'vitest';
import { agentOf } from '../support/agent.js';
import { doctor, emptyHome } from '../support/doctor.js';
import { scratchFolder, writeFiles } from '../support/files.js';
import { createProject } from '../support/project.js';

const OFF = '[features]\r\nhooks = false\r\n';
const projectOf = (host, files, env) =>
  createProject({ hosts: [host], config: {}, files, env: { ...emptyHome(), ...env } });

test.each([
  ['codex', '.codex/config.toml', OFF],
  ['copilot', '.github/copilot/settings.json', '{ "disableAllHooks": true }'],
])('the switch of %s in %s is named by doctor, status and init', (host, file, text) => {
  const project = projectOf(host, { [file]: text });
  const said = `in ${file} keeps the hooks of ${host} from working`;
  expect(doctor(project).text('hooks-disabled')).toContain(said);
  expect(project.cli(['status']).stdout).toContain(said);
  expect(project.cli(['init', '--host', host, '--dry-run']).stdout).toContain(said);
});

test("a personal file counts where a variable has moved it, unless the project's overrules it", () => {
  const CODEX_HOME = scratchFolder();
  const project = projectOf('codex', {}, { CODEX_HOME });
  expect(agentOf(project, 'codex').write(`${CODEX_HOME}/config.toml`, OFF).reason).toContain('turn hooks off');
  writeFiles(CODEX_HOME, { 'config.toml': OFF });
  expect(project.cli(['status']).stdout).toContain(`${CODEX_HOME}/config.toml keeps`);
  project.write({ '.codex/config.toml': 'features.hooks = true' });
  expect(project.cli(['status']).stdout).not.toContain('from working');
});

test("doctor names a settings file that it can't read", () => {
  const report = doctor(projectOf('codex', { '.codex/config.toml': 'a = 1\nhooks = nope' }));
  expect(report.text('settings-unreadable')).toContain('.codex/config.toml, line 2');
});
