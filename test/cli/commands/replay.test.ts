import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentOf } from '../../support/agent.js';
import { appendRecords, record, writes } from '../../support/audit.js';
import { commitAll, numberedLines } from '../../support/files.js';
import { createProject, STANDARD_CONFIG } from '../../support/project.js';

const READS = { files: ['docs/rules.md'] };
const NO_COMMIT = { rules: [{ run: 'git commit' }] };
const WARNING = { gates: { 'required-reads': { ...READS, mode: 'warn' }, 'preflight-sheet': { mode: 'warn' } } };

function setUp(config, files) {
  const project = createProject({ hosts: ['claude'], config, files });
  const agent = agentOf(project);
  return { project, agent, ask: (command) => agent.ask({ kind: 'run', command }) };
}

function replay(project, config, ...args) {
  project.write({ 'next.json': config });
  const { stdout, stderr, status } = project.cli(['replay', '--config', 'next.json', '--json', ...args]);
  expect(stderr).toBe('');
  const found = JSON.parse(stdout);
  return {
    ...found,
    status,
    lines: found.changes.map(({ subject, was, now }) => `${subject}: ${was} -> ${now}`),
    causes: found.undecidedCalls.map(({ subject, why }) => `${subject}: ${why}`),
  };
}

/** A project under WARNING whose log has a warned write at each of these seconds. */
function warnedAt(seconds) {
  const { project } = setUp(WARNING);
  const call = (second) => ({ input: `i${second}`, ...writes(`src/f${second}.ts`) });
  appendRecords(
    project.path('.preflight/state'),
    seconds.flatMap((second) => [
      record(second, 'warn', { ...call(second), gate: 'preflight-sheet', reason: 'deny-false-sheet' }),
      record(second, 'attempt', call(second)),
    ]),
  );
  return project;
}

function stateOf(project) {
  const paths = readdirSync(project.path('.preflight/state'), { recursive: true }).map((name) =>
    join(project.root, '.preflight/state', name),
  );
  return paths
    .filter((path) => statSync(path).isFile() && !path.includes('/cache/'))
    .map((path) => [path, readFileSync(path, 'utf8')]);
}

describe('replay', () => {
  test('finds no change under the same policy, leaves probes out and writes nothing', () => {
    const config = {
      maxDeny: 2,
      gates: { ...STANDARD_CONFIG.gates, commands: NO_COMMIT, 'read-before-edit': { mode: 'warn' }, duplicates: {} },
    };
    const { project, agent, ask } = setUp(config);
    for (let attempt = 0; attempt < 4; attempt++) agent.write('src/a.ts');
    ask('git commit -m x && rm src/a.ts');
    agent.write('preflight.config.json');
    const other = agentOf(project);
    other.comply();
    other.write('src/a.ts');
    project.cli(['probe', 'write', 'src/a.ts']);
    const before = stateOf(project);
    expect(replay(project, config)).toMatchObject({ status: 0, calls: 9, changed: 0, undecided: 0 });
    expect(stateOf(project)).toEqual(before);
    expect(replay(project, { ...config, maxDeny: 3 }).lines).toEqual(['src/a.ts: released -> deny']);
  });

  test('turns warnings into denials, and only those', () => {
    const { project, agent } = setUp(WARNING);
    agent.write('src/a.ts');
    agent.comply();
    agent.write('src/b.ts');
    const found = replay(project, STANDARD_CONFIG);
    expect(found).toMatchObject({ status: 1, undecided: 0, lines: ['src/a.ts: warn -> deny'] });
    expect(found.byChange).toEqual([
      { was: 'warn', now: 'deny', gates: ['required-reads', 'preflight-sheet'], calls: 1 },
    ]);
    expect(replay(project, {}).lines).toEqual(['src/a.ts: warn -> pass']);
  });

  test('applies maxDeny, with the batch rule going by the logged times', () => {
    const outcomes = (seconds) =>
      replay(warnedAt(seconds), { ...STANDARD_CONFIG, maxDeny: 2 }).changes.map(({ now }) => now);
    expect(outcomes([0, 10, 20, 30])).toEqual(['deny', 'deny', 'released', 'released']);
    expect(outcomes([0, 0.1, 0.2, 0.3])).toEqual(['deny', 'deny', 'deny', 'deny']);
  });

  test('judges new prohibitions, and what a lifted one had hidden', () => {
    const { project, agent, ask } = setUp({ gates: { commands: NO_COMMIT, 'required-reads': READS } });
    ask('git -C . push');
    ask('git commit -m x');
    ask('git commit -m x; rm src/a.ts');
    agent.write('notes/a.md');
    const next = {
      gates: { commands: { rules: [{ run: 'git push' }] }, 'required-reads': READS, 'read-only': { paths: ['notes'] } },
    };
    expect(replay(project, next).lines).toEqual([
      'git -C . push: pass -> deny',
      'git commit -m x: deny -> pass',
      'notes/a.md: pass -> deny',
    ]);
  });

  test("judges new procedural gates by each agent's logged reads and compactions", () => {
    const { project, agent } = setUp({}, { 'src/b.ts': 'b\n' });
    agent.write('src/early.ts');
    agent.read('docs/rules.md');
    agent.write('src/new.ts');
    agent.write('src/b.ts');
    agentOf(project).write('src/other.ts');
    agent.compact();
    agent.write('src/late.ts');
    const denied = (gates) => replay(project, { gates }).changes.map(({ subject }) => subject);
    expect(denied({ 'required-reads': READS })).toEqual(['src/early.ts', 'src/other.ts', 'src/late.ts']);
    expect(denied({ 'read-before-edit': {} })).toEqual(['src/b.ts']);
    expect(denied({ 'preflight-sheet': {} })).toHaveLength(5);
  });

  test('leaves out files that git ignores, and steps that a gate demands', () => {
    const { project, agent } = setUp({}, { '.gitignore': 'node_modules\nsrc/gen\n' });
    commitAll(project.root);
    for (const file of ['src/gen/x.ts', 'src/a.ts', 'src/new.ts', agent.sheet]) agent.write(file);
    const denied = (gates) => replay(project, { gates }).changes.map(({ subject }) => subject);
    expect(denied({ 'required-reads': READS })).toEqual(['src/a.ts', 'src/new.ts']);
    expect(denied({ 'read-only': {}, 'preflight-sheet': {} })).toEqual(['src/gen/x.ts', 'src/a.ts', 'src/new.ts']);
  });

  test('says which calls the log cannot decide, and why', () => {
    const { project, agent, ask } = setUp(STANDARD_CONFIG, { 'big.txt': numberedLines(50), 'grown.txt': 'x\n' });
    agent.comply();
    agent.write('src/a.ts');
    agent.write('SKILL.md');
    agent.read('big.txt');
    agent.read('grown.txt');
    ask('deploy --token abc123secret');
    agent.tool('mcp__notes__save', { file: 'x' });
    agentOf(project, 'claude', { env: { HOOKS_OFF: '1' } }).read('src/a.ts');
    project.write({ 'grown.txt': numberedLines(50) });
    const gates = {
      ...STANDARD_CONFIG.gates,
      'preflight-sheet': { perPackage: true },
      frontmatter: { rules: [{ paths: ['SKILL.md'], require: ['name'] }] },
      'read-guard': { maxLines: 10 },
      commands: { rules: [{ run: 'deploy --token abc123secret' }] },
    };
    const found = replay(project, { gates, tools: { mcp__notes__save: { write: 'file' } } });
    expect(found.lines).toEqual(['big.txt: pass -> deny']);
    expect(found.causes).toEqual([
      'src/a.ts: preflight-sheet: the log holds no sheets',
      'SKILL.md: frontmatter: the log holds no file contents',
      expect.stringMatching(/^grown.txt: read-guard: the file has changed/),
      expect.stringMatching(/^deploy --token \*\*\*: commands: .*masked/),
      expect.stringMatching(/tools: /),
      expect.stringMatching(/hooks were off/),
    ]);
  });

  test('a certain denial decides a call, whatever else is unknown', () => {
    const { project, agent } = setUp({});
    agent.write('src/a.ts');
    expect(replay(project, { gates: { duplicates: {} } })).toMatchObject({ status: 0, undecided: 1 });
    expect(replay(project, { gates: { duplicates: {}, 'read-only': {} } })).toMatchObject({ changed: 1, undecided: 0 });
    rmSync(project.path('src/a.ts'));
    expect(replay(project, { gates: { 'read-before-edit': {} } }).causes).toEqual([
      expect.stringContaining('the file is gone'),
    ]);
  });

  test('copes with a policy that was edited in place', () => {
    const { project, agent, ask } = setUp({});
    ask('git commit -m x');
    agent.write('src/a.ts');
    const next = { gates: { commands: NO_COMMIT, 'required-reads': READS } };
    project.write({ 'preflight.config.json': next, 'old.json': {} });
    utimesSync(project.path('preflight.config.json'), new Date(), new Date(Date.now() + 1000));
    expect(replay(project, next)).toMatchObject({ olderThanPolicy: 2, lines: ['git commit -m x: pass -> deny'] });
    expect(replay(project, next, '--from', 'old.json')).toMatchObject({ olderThanPolicy: 0, changed: 2 });
  });

  test("keeps the logged verdict of a team's gate until its code changes", () => {
    const gate = (message) =>
      `module.exports = { id: 'team', kind: 'prohibition', before: () => ({ decision: 'deny', message: '${message}', reason: 'no-ticket' }) };`;
    const { project, ask } = setUp(
      { plugins: ['a.cjs'], gates: { team: { mode: 'warn' } } },
      { 'a.cjs': gate('a'), 'b.cjs': gate('b') },
    );
    ask('ls');
    expect(replay(project, { plugins: ['a.cjs'] }).lines).toEqual(['ls: warn -> deny']);
    expect(replay(project, { plugins: ['b.cjs'] }).undecided).toBe(1);
  });

  test('prints a summary, keeps to --limit and --since, and escapes control characters', () => {
    const project = warnedAt([0, 10, 20]);
    appendRecords(project.path('.preflight/state'), [record(-10, 'attempt', writes('\x1b[2J'))]);
    project.write({ 'next.json': { gates: { 'read-only': {} } } });
    const { stdout } = project.cli(['replay', '--config', 'next.json']);
    expect(stdout).toMatch(/^Of 4 calls, 4 would change[^]* 3 +warn +deny +read-only[^]*\\u001b\[2J/);
    expect(project.cli(['replay', '--config', 'next.json', '--limit', '1']).stdout).toContain('and 3 more');
    expect(replay(project, STANDARD_CONFIG, '--since', '2026-03-02T09:00:15Z').calls).toBe(1);
  });

  test.each([
    [[], '--config FILE is missing'],
    [['--config', 'gone.json'], 'gone.json does not exist'],
    [['--config', 'slip.json'], 'slip.json, line 2: unknown key "gate"'],
    [['--config', 'slip.json', '--limit', 'many'], '--limit takes'],
  ])('refuses %j', (args, message) => {
    const { project } = setUp({}, { 'slip.json': { gate: {} } });
    expect(project.cli(['replay', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
