import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOSTS } from '../../support/agent.js';
import { doctor, emptyHome } from '../../support/doctor.js';
import { commitAll, git, numberedLines, PACKAGE_ROOT, scratchFolder } from '../../support/files.js';
import { bareProject, createProject, PATIENT_PROCESSES, projectAt, STANDARD_CONFIG } from '../../support/project.js';

const PRESETS = readdirSync(`${PACKAGE_ROOT}/presets`);
const withGates = (gates, rest = {}) => ({
  ...STANDARD_CONFIG,
  gates: { ...STANDARD_CONFIG.gates, ...gates },
  ...rest,
});
const onClaude = (config, files) => createProject({ hosts: ['claude'], config, files });

describe('doctor is content right after init', () => {
  test.each(['preflight', ...PRESETS])('with %s and every host, in an empty repository', (preset) => {
    const project = bareProject();
    git(project.root, 'init', '-q');
    project.cli(['init', '--preset', preset, '--host', HOSTS.join()]);
    const report = doctor(project, ['--strict']);
    expect(report).toMatchObject({ status: 0, problems: [] });
    expect(report.proofs.map(({ host }) => host).sort()).toEqual([...HOSTS].sort());
    expect(project.has('src') || project.has('new-file.txt')).toBe(false);
  });

  test('in a fresh clone of the example, where it leaves nothing but probes in the log', () => {
    const origin = bareProject({ '.gitignore': 'node_modules\n' });
    cpSync(`${PACKAGE_ROOT}/example`, origin.root, { recursive: true });
    origin.cli(['init', '--host', HOSTS.join()]);
    const clone = projectAt(scratchFolder({}, 'my clone '));
    git(clone.root, 'clone', '-q', '-c', 'core.autocrlf=true', commitAll(origin.root), '.');
    symlinkSync(origin.path('node_modules'), clone.path('node_modules'), 'junction');

    const report = doctor(clone, ['--strict']);
    expect(report).toMatchObject({ status: 0, problems: [] });
    expect(report.proofs).toHaveLength(HOSTS.length);
    for (const { steps } of report.proofs)
      expect(steps.join()).toMatch(/read AGENTS\.md.*sheet \(DRY: packages\/\S+ :: \w+, CARD: C1\)/);
    expect(report.text('subfolder-limit')).toMatch(/Cursor[^]*Claude Code[^]*Gemini/);
    expect(report.text('never-fired')).toContain('Trust all and continue');
    expect(git(clone.root, 'status', '--porcelain')).toBe('');
    expect(
      readdirSync(clone.path('.preflight/state'), { recursive: true }).filter((name) => /probe|doctor/.test(name)),
    ).toEqual([]);
    expect(new Set(clone.log().map(({ source }) => source))).toEqual(new Set(['probe']));
  });

  test('in real processes', () => {
    const report = doctor(onClaude(STANDARD_CONFIG), ['--strict'], PATIENT_PROCESSES);
    expect(report).toMatchObject({ status: 0, problems: [], proofs: [{ host: 'claude' }] });
  });

  test.each([[[]], [['--preset', 'dotfiles']], [['--preset', 'read-only']]])('with --user %j', (args) => {
    const project = bareProject({}, { env: emptyHome() });
    project.cli(['init', '--user', '--host', 'claude,codex', ...args]);
    expect(doctor(project, ['--user', '--strict'])).toMatchObject({
      status: 0,
      problems: [],
      proofs: [{ host: 'claude' }, { host: 'codex' }],
    });
  });
});

describe('the play-through', () => {
  test('passes each hub, the UI rules and a moved state folder, with one denial to spare', () => {
    const sheet = { perPackage: true, ui: { mentions: [{ any: ['MobX'], ask: 'Which store?' }] } };
    const overrides = [
      { paths: ['packages/billing/**'], gates: { 'preflight-sheet': { hub: 'packages/billing/HUB.md' } } },
    ];
    const project = onClaude(
      withGates(
        { 'preflight-sheet': sheet, 'read-before-edit': {} },
        { overrides, maxDeny: 1, stateDir: '.cursor/hooks/.state' },
      ),
      {
        'src/Panel.tsx': 'export const width = 1;\n',
        'packages/billing/package.json': '{}',
        'packages/billing/HUB.md': '## Invoices\n',
        'packages/billing/tax.ts': 'export const rate = 1;\n',
      },
    );
    const { problems, proofs } = doctor(project);
    expect(problems).toEqual([]);
    expect(proofs.map(({ file }) => file)).toEqual(['src/a.ts', 'src/Panel.tsx', 'packages/billing/tax.ts']);
    expect(proofs[2].steps.join()).toContain('CARD: Invoices');
    expect(project.read('src/a.ts')).toBe('export const a = 1;\n');
  });

  test('reads a file in parts where the host would cut it short', () => {
    const project = createProject({ hosts: ['gemini'], files: { 'docs/rules.md': numberedLines(7000) } });
    expect(doctor(project)).toMatchObject({ status: 0, problems: ['warn reads-large'], proofs: [{ host: 'gemini' }] });
  });

  test('takes no release for proof', () => {
    const project = createProject({
      hosts: ['gemini'],
      config: withGates({}, { maxDeny: 1 }),
      files: { 'docs/rules.md': 'word '.repeat(9000) },
    });
    const report = doctor(project);
    expect(report).toMatchObject({ status: 1, problems: ['fail cannot-pass'], proofs: [] });
    expect(report.text('cannot-pass')).toContain('docs/rules.md');
  });

  test('goes around read-only files', () => {
    expect(doctor(onClaude(withGates({ 'read-only': { paths: ['src/a.ts'] } })))).toMatchObject({
      problems: [],
      proofs: [{ file: 'src/math.ts' }],
    });
  });

  test('complies with a gate that only warns', () => {
    const { proofs } = doctor(onClaude({ gates: { 'preflight-sheet': { mode: 'warn' } } }));
    expect(proofs[0].steps).toEqual([expect.stringContaining('calculateSceneBounds')]);
  });

  test('leaves the personal policy out', () => {
    const config = scratchFolder({ 'preflight/config.json': { gates: { 'read-only': {} } } });
    expect(doctor(onClaude(), [], { XDG_CONFIG_HOME: config })).toMatchObject({ status: 0, problems: [] });
  });

  test.each([
    ["() => ({ decision: 'deny', message: 'Open a ticket.' })", 'warn unproven', 'Open a ticket.'],
    ["() => { throw new Error('boom'); }", 'fail gate-crashed', 'boom'],
  ])("reports a team's gate that answers %s", (before, problem, said) => {
    const project = onClaude(withGates({}, { plugins: ['gate.cjs'] }), {
      'gate.cjs': `module.exports = { id: 'team', kind: 'procedural', before: (c) => c.writes.length ? (${before})() : undefined };`,
    });
    const report = doctor(project);
    expect(report).toMatchObject({ problems: [problem], proofs: [] });
    expect(report.text(problem.split(' ')[1])).toContain(said);
  });
});
