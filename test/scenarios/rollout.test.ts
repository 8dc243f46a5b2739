import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { Cursor } from '../../cli/commands/export/cursor.js';
import { agentOf } from '../support/agent.js';
import { git, scratchFolder } from '../support/files.js';
import { bareProject, createProject, projectAt, STANDARD_CONFIG, STANDARD_FILES } from '../support/project.js';

const CONFIG = 'preflight.config.json';
const json = (project, ...args) => JSON.parse(project.cli([...args, '--json']).stdout);
const writesIn = (project) =>
  project
    .log()
    .filter(({ phase }) => phase === 'before')
    .map(({ actions }) => actions[0].path);

function addWorktree(project) {
  const root = `${scratchFolder()}/feature`;
  git(project.root, 'worktree', 'add', '-q', root);
  return projectAt(root);
}

test('init --warn lets writes through and still protects the policy; in an existing policy it changes one key', () => {
  const project = bareProject(STANDARD_FILES);
  project.cli(['init', '--warn']);
  expect(agentOf(project).write('src/b.ts')).toMatchObject({
    denied: false,
    context: expect.stringContaining('Warning'),
  });
  expect(agentOf(project).write(CONFIG).denied).toBe(true);
  project.write({ [CONFIG]: '// ours\r\n{\r\n\t"gates": {}\r\n}' });
  project.cli(['init', '--warn']);
  project.cli(['init', '--warn']);
  expect(project.read(CONFIG)).toBe('// ours\r\n{\r\n\t"mode": "warn",\r\n\t"gates": {}\r\n}');
});

test('a repeated warning is one line, until it changes or the context is compacted', () => {
  const project = createProject({ config: { ...STANDARD_CONFIG, mode: 'warn' } });
  const agent = agentOf(project);
  agent.start();
  expect(agent.write('src/b.ts').context).toContain('docs/rules.md');
  expect(agent.write('src/c.ts').context).toBe(
    'Warning (the call was not stopped): The earlier warning from required-reads, preflight-sheet applies here too.',
  );
  expect(project.log('--outcome', 'warn')).toHaveLength(4);
  agent.write(agent.sheet, 'DRY: src/math.ts :: nothing\nCARD: C3\nUI: none\n');
  expect(agent.write('src/d.ts').context).toMatch(/declares no function nothing[^]*from required-reads applies/);
  agent.compact();
  expect(agent.write('src/e.ts').context).toContain('declares no function nothing');
});

test("uninstall is for people only, and keeps the policy, the hub, the log and other people's settings", () => {
  const project = bareProject({ ...STANDARD_FILES, '.claude/settings.json': '{\n  "model": "x"\n}\n' });
  project.cli(['init', '--host', 'claude,cursor,copilot']);
  expect(agentOf(project).ask({ kind: 'run', command: 'npx preflight uninstall' }).reason).toContain('only a person');
  project.cli(['uninstall', '--dry-run']);
  expect(['.cursor/hooks.json', '.preflight/hook.cjs'].every(project.has)).toBe(true);

  expect(project.cli(['uninstall']).stdout).toMatch(/kept .*the policy[^]*kept .*the hub[^]*kept .*the log/);
  expect(['.cursor', '.github/hooks', '.preflight/hook.cjs'].filter(project.has)).toEqual([]);
  expect(project.read('.claude/settings.json')).toBe('{\n  "model": "x"\n}\n');
  expect(project.log()[0].gate).toBe('self-protect');
  expect(project.cli(['uninstall'])).toMatchObject({ status: 0, stdout: expect.stringContaining('No hooks') });
});

test("uninstall keeps a launcher that the team's own hook calls, and stops at a broken file", () => {
  const hooks = { stop: [{ command: 'node .preflight/hook.cjs cursor | tee x' }] };
  const project = bareProject({ '.cursor/hooks.json': { version: 1, hooks } });
  project.cli(['init', '--host', 'cursor,claude']);
  const whole = project.read('.claude/settings.json');
  project.write({ '.claude/settings.json': whole.slice(0, -4) });
  expect(project.cli(['uninstall']).stderr).toContain('Nothing was changed: .claude/settings.json, line');
  project.write({ '.claude/settings.json': whole });
  expect(project.cli(['uninstall']).stdout).toMatch(/kept .*hook\.cjs.*\.cursor\/hooks\.json still calls/);
  expect(project.has('.preflight/hook.cjs')).toBe(true);
});

test('report --logs adds up folders and files without a project, and counts what overlaps once', () => {
  const [one, two] = [createProject(), createProject()];
  agentOf(one).write('src/b.ts');
  agentOf(two, 'cursor').write('src/b.ts');
  const lead = projectAt(scratchFolder({ 'bad.txt': 'hello\n' }));
  lead.write({ 'one.jsonl': `\ufeff${one.cli(['log', '--json']).stdout.replaceAll('\n', '\r\n')}` });
  const total = (report) => report.calls;
  expect(total(json(one, 'report'))).toBe(1);
  const both = json(lead, 'report', '--logs', 'one.jsonl', two.path('.preflight/state/audit'), one.root);
  expect(total(both)).toBe(total(json(one, 'report')) + total(json(two, 'report')));
  for (const [path, cause] of [
    ['gone', 'does not exist'],
    ['bad.txt', 'no log records'],
    ['.', 'holds no log'],
  ])
    expect(lead.cli(['report', '--logs', path])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

test("a worktree shares its repository's log and name, and the log outlives it", () => {
  const project = createProject({ git: true });
  const tree = addWorktree(project);
  agentOf(tree).write('src/b.ts');
  expect(json(tree, 'report').project).toBe(basename(project.root));
  expect([json(tree, 'status').sessions.length, json(project, 'status').sessions.length]).toEqual([1, 0]);
  expect(json(project, 'status').hosts.some(({ lastFired }) => lastFired)).toBe(true);
  expect(tree.cli(['off']).stdout).toContain(`not the other worktrees:\n  ${project.root}`);
  agentOf(project).write('src/c.ts');
  expect(json(project, 'report').off.latest).toMatchObject([{ open: true }]);
  git(project.root, 'worktree', 'remove', '--force', tree.root);
  expect(writesIn(project)).toEqual(['src/b.ts', 'src/c.ts']);
});

test("a worktree's older log and export cursor still open, from either checkout", () => {
  const [project, old] = [createProject({ git: true }), createProject()];
  const tree = addWorktree(project);
  const url = new URL('http://127.0.0.1/v1/logs');
  agentOf(old).write('src/old.ts');
  return new Cursor(old.path('.preflight/state'), url).save({ 'default/2026-01-01.jsonl': 7 }).then(() => {
    cpSync(old.path('.preflight/state'), tree.path('.preflight/state'), { recursive: true });
    agentOf(tree).write('src/new.ts');
    for (const place of [project, tree]) {
      expect(writesIn(place)).toEqual(['src/old.ts', 'src/new.ts']);
      expect(new Cursor(place.path('.preflight/state'), url).positions()).toEqual({
        'worktree/feature/default/2026-01-01.jsonl': 7,
      });
    }
  });
});
