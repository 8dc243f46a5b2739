import { describe, expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { appendRecords, record } from '../../support/audit.js';
import { emptyHome } from '../../support/doctor.js';
import { bareProject, createProject, STANDARD_CONFIG } from '../../support/project.js';

const status = (project, ...args) => JSON.parse(project.cli(['status', '--json', ...args]).stdout);

describe('status', () => {
  test('shows hosts, and gates with their modes and overrides', () => {
    const overrides = [{ paths: ['src/ui/**'], gates: { 'required-reads': { mode: 'deny' }, duplicates: {} } }];
    const project = createProject({
      hosts: ['claude', 'codex'],
      config: { gates: { 'required-reads': { mode: 'warn' } }, overrides },
    });
    project.cli(['disable', '--host', 'codex']);
    project.write({ '.gemini/settings.json': '{ broken' });
    const { hosts, gates, problems } = status(project);
    expect(hosts.map(({ state }) => state)).toEqual([
      'not registered',
      'registered',
      'disabled',
      'broken',
      'not registered',
      'not registered',
    ]);
    expect(gates).toContainEqual({
      gate: 'required-reads',
      mode: 'warn',
      overrides: [{ paths: ['src/ui/**'], mode: 'deny' }],
    });
    expect(gates).toContainEqual({
      gate: 'duplicates',
      mode: 'off',
      overrides: [{ paths: ['src/ui/**'], mode: 'warn' }],
    });
    expect(problems).toEqual([expect.stringContaining('.gemini/settings.json, line 1')]);
  });

  test('finds when each host last fired, however long ago, and counts no probe', () => {
    const project = createProject({ hosts: ['claude', 'cursor'] });
    const old = record(0, 'attempt', { time: '2020-01-01T00:00:00.000Z' });
    appendRecords(project.path('.preflight/state'), [old]);
    project.cli(['probe', 'read', 'src/a.ts', '--host', 'cursor']);
    const { hosts, sessions } = status(project);
    expect(hosts.slice(0, 2).map(({ lastFired }) => lastFired)).toEqual([null, old.time]);
    expect(sessions).toEqual([]);
    expect(status(project, '--since', '2019-12-01').sessions).toMatchObject([{ session: 's1', calls: 1 }]);
  });

  test("shows each live session's progress, and changes no journal", () => {
    const project = createProject({ hosts: ['claude'], config: { ...STANDARD_CONFIG, maxDeny: 2 } });
    const [halfway, done, released] = ['halfway', 'done', 'released'].map((session) =>
      agentOf(project, 'claude', { session }),
    );
    halfway.read('docs/rules.md');
    halfway.write('src/a.ts');
    done.comply();
    done.spawn('helper').read('src/a.ts');
    for (let attempt = 0; attempt < 3; attempt++) released.write('src/a.ts');
    const journal = project.read('.preflight/state/sessions/halfway.jsonl');

    const gates = Object.fromEntries(status(project).sessions.map((session) => [session.session, session.gates]));
    expect(gates.halfway).toEqual([
      { gate: 'preflight-sheet', waitsFor: 'write .preflight/state/preflight_halfway.md', denials: 1, released: false },
    ]);
    expect(gates.done).toEqual([]);
    expect(gates['done-helper']).toMatchObject([{ gate: 'required-reads', waitsFor: 'read docs/rules.md' }]);
    expect(gates.released).toMatchObject([{ released: true }, { released: true }]);
    expect(project.cli(['status']).stdout).toMatch(
      /released after 2 denials[^]*owes nothing[^]*must write .*halfway\.md; 1 of 2 denials/,
    );
    expect(project.read('.preflight/state/sessions/halfway.jsonl')).toBe(journal);
  });

  test('says who threw the switch, why and until when', () => {
    const project = createProject({ hosts: ['claude'] });
    expect(project.cli(['status']).stdout).toMatch(/^Hooks are on\./);
    const { until, by } = JSON.parse(project.cli(['off', '--for', '30m', '--reason', 'hotfix', '--json']).stdout);
    expect(status(project).switch).toEqual({ file: '.preflight/state/HOOKS_OFF', by, reason: 'hotfix', until });
    project.write({ '.preflight/HOOKS_OFF': 'red \x1b[31malert\nuntil: Friday\n' });
    const { stdout } = project.cli(['status']);
    expect(stdout).toMatch(/^Hooks are off\.[^]*red \\u001b\[31malert[^]*"Friday" is no time/);
    expect(stdout).not.toContain('\x1b');
  });

  test('points to --user where only a personal policy applies', () => {
    const home = bareProject({}, { env: emptyHome() });
    home.cli(['init', '--user', '--host', 'claude']);
    expect(home.cli(['status'])).toMatchObject({ status: 2, stderr: expect.stringContaining('add --user') });
    home.cli(['disable', '--user']);
    expect(home.cli(['status', '--user']).stdout).toContain('`preflight restore --user`');
  });

  test('names a fault in the policy', () => {
    expect(createProject({ config: '{\n  "gates": 3\n}' }).cli(['status']).stdout).toMatch(
      /line 2[^]*Writes are denied/,
    );
  });
});
