import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, statSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ourHooks } from '../../../hosts/settings/hook-entries.js';
import { adapters } from '../../../hosts/index.js';
import { parseJsonc } from '../../../base/jsonc.js';
import { PACKAGE_ROOT } from '../../support/files.js';
import { bareProject, createProject } from '../../support/project.js';

const CLAUDE = '.claude/settings.json';
const FILES = Object.values(adapters).map(({ files }) => files.project);
const THEIRS =
  '\ufeff{\r\n\t// ours\r\n\t"model": "x",\r\n\t"hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "./audit.sh" }] }] }\r\n}\r\n';

const settings = (project, file = CLAUDE) => parseJsonc(project.read(file)).value;
const contents = (project) => FILES.map(project.read);
const backups = (project) => readdirSync(project.path('.preflight/state/backups'));

function tunedProject() {
  const project = bareProject({ [CLAUDE]: THEIRS });
  project.cli(['init', '--host', Object.keys(adapters).join(), '--preset', 'observe']);
  project.write({ [CLAUDE]: project.read(CLAUDE).replaceAll('"timeout": 10', '"timeout": 45') });
  return project;
}

describe('disable and restore', () => {
  test('take out only our entries, bring every byte back, and are logged', () => {
    const project = tunedProject();
    const before = contents(project);
    expect(project.cli(['disable']).status).toBe(0);
    expect(FILES.flatMap((file) => ourHooks(settings(project, file)))).toEqual([]);
    expect(settings(project)).toEqual(parseJsonc(THEIRS).value);
    expect(project.read(CLAUDE)).toContain('// ours');
    expect(settings(project, '.cursor/hooks.json')).toEqual({ version: 1, hooks: {} });

    expect(JSON.parse(project.cli(['restore', '--json']).stdout).restored.map(({ how }) => how)).toEqual(
      FILES.map(() => 'exact'),
    );
    expect(contents(project)).toEqual(before);
    expect(project.log('--all').map(({ reason }) => reason)).toEqual(['hooks-disabled', 'hooks-restored']);
    expect(project.cli(['restore'])).toMatchObject({ status: 1, stdout: expect.stringContaining('no backup') });
  });

  test("keep others' later changes, and our hand-tuned timeouts", () => {
    const project = tunedProject();
    const ours = ourHooks(settings(project))
      .map(({ event, hook }) => [event, hook])
      .sort();
    project.cli(['disable']);
    project.write({ [CLAUDE]: project.read(CLAUDE).replace('"x"', '"y"').replace('./audit.sh', './new.sh') });
    rmSync(project.path('.cursor/hooks.json'));
    expect(project.cli(['restore']).status).toBe(0);
    expect(settings(project).model).toBe('y');
    expect(project.read(CLAUDE)).toMatch(/\/\/ ours[^]*new\.sh/);
    expect(project.read(CLAUDE)).not.toContain('audit.sh');
    expect(
      ourHooks(settings(project))
        .map(({ event, hook }) => [event, hook])
        .sort(),
    ).toEqual(ours);
    expect(settings(project, '.cursor/hooks.json')).toMatchObject({
      version: 1,
      hooks: { preToolUse: [{ failClosed: true }] },
    });
  });

  test('restore does not double entries that init has put back', () => {
    const project = tunedProject();
    project.cli(['disable']);
    project.cli(['init', '--host', 'claude']);
    project.cli(['restore']);
    expect(ourHooks(settings(project)).map(({ hook }) => hook.timeout)).toEqual(Array(8).fill(45));
  });

  test('disabling twice, in steps or at once, loses no backup', async () => {
    const project = createProject();
    const before = contents(project);
    project.cli(['disable', '--host', 'gemini']);
    expect(project.read(CLAUDE)).toBe(before[1]);
    const disable = () =>
      promisify(execFile)(process.execPath, [`${PACKAGE_ROOT}/dist/preflight.cjs`, 'disable'], { cwd: project.root });
    await Promise.all([disable(), disable()]);
    expect(project.cli(['disable']).stdout).toContain('preflight restore');
    expect(backups(project)).toHaveLength(FILES.length);
    project.cli(['restore']);
    expect(contents(project)).toEqual(before);
  });

  test.each([0o600, 0o644])('only its owner can read the backup of a file with mode %d, which is kept', (mode) => {
    const project = createProject({ hosts: ['claude'] });
    const modeOf = (file) => statSync(project.path(file)).mode & 0o777;
    chmodSync(project.path(CLAUDE), mode);
    for (const command of ['disable', 'restore']) {
      project.cli([command]);
      expect([modeOf(CLAUDE), modeOf(`.preflight/state/backups/${backups(project)[0]}`)]).toEqual([mode, 0o600]);
    }
  });

  test('work while the policy is broken', () => {
    const project = createProject({ config: '{ nope', hosts: ['claude'] });
    expect([project.cli(['disable']).status, project.cli(['restore']).status]).toEqual([0, 0]);
  });

  test('a broken host file stops either before anything changes', () => {
    const project = createProject();
    const good = project.read('.gemini/settings.json');
    const refuses = (command, text) => {
      project.write({ '.gemini/settings.json': text });
      const before = contents(project);
      expect(project.cli([command])).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/Nothing was changed: \.gemini\/settings\.json, line 2/),
      });
      expect(contents(project)).toEqual(before);
    };
    refuses('disable', '{\n  "hooks" {}\n}');
    project.write({ '.gemini/settings.json': good });
    project.cli(['disable']);
    refuses('restore', '{\n  "hooks" {}\n}');
    refuses('restore', '{\n  "hooks": []\n}');
  });

  test.each([
    ['{ torn', 'is damaged'],
    ['{ "v": 2 }', 'newer release'],
  ])('the backup %s is refused', (text, cause) => {
    const project = createProject({ hosts: ['claude'] });
    project.cli(['disable']);
    project.write({ [`.preflight/state/backups/${backups(project)[0]}`]: text });
    expect(project.cli(['restore'])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  });

  test('nothing is taken out if no backup can be made', () => {
    const project = createProject({ hosts: ['claude'], files: { '.preflight/state': 'a file' } });
    const before = project.read(CLAUDE);
    expect(project.cli(['disable']).status).toBe(1);
    expect(project.read(CLAUDE)).toBe(before);
  });
});
