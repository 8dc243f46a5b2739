import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseFrontmatter } from '../../base/markdown/frontmatter.lazy.js';
import { parseJsonc } from '../../base/jsonc.js';
import { agentOf, HOSTS, registeredCommand } from '../support/agent.js';
import { commitAll, git, numberedLines, PACKAGE_ROOT, scratchFolder } from '../support/files.js';
import { bareProject, projectAt, STANDARD_FILES, TRUE_SHEET } from '../support/project.js';

const IDENTITY = '-c user.name=test -c user.email=test@example.com';

function withPreset(preset, files = {}, env = {}) {
  const project = bareProject({ ...STANDARD_FILES, '.gitignore': 'node_modules\n', ...files }, { env });
  commitAll(project.root);
  const { status, stdout } = project.cli(['init', '--preset', preset, '--host', HOSTS.join(), '--json']);
  expect([status, JSON.parse(stdout).problems]).toEqual([0, []]);
  return project;
}

const commits = (project) => Number(git(project.root, 'rev-list', '--count', 'HEAD'));
const deniedWith = (text) => ({ denied: true, reason: expect.stringContaining(text) });

describe.each(['claude', 'cursor'])('%s', (host) => {
  test('preflight: an edit waits for the rules and a true sheet', () => {
    const agent = agentOf(withPreset('preflight', { '.cursorrules': 'Reuse.\n' }), host);
    expect(agent.write('src/new.ts')).toMatchObject(deniedWith('.cursorrules'));
    for (const file of ['.cursorrules', 'PRODUCT_TOOLS_AGENT_HUB.md', 'src/math.ts']) agent.read(file);
    agent.write(agent.sheet, TRUE_SHEET);
    expect(agent.write('src/new.ts').denied).toBe(false);
  });

  test('observe: nothing is denied, and all is logged', () => {
    const project = withPreset('observe');
    const agent = agentOf(project, host);
    const calls = [
      agent.write('src/a.ts'),
      agent.run('rm src/math.ts'),
      agent.ask({ kind: 'write', path: 'preflight.config.json' }),
    ];
    expect(calls.map(({ denied, context }) => [denied, context])).toEqual(Array(3).fill([false, undefined]));
    expect(JSON.stringify(project.log())).toMatch(/src\/a\.ts.*rm src\/math\.ts.*preflight\.config\.json/);
  });

  test('read-only: looking passes, and no retry opens a write', () => {
    const project = withPreset('read-only');
    const agent = agentOf(project, host);
    expect([agent.read('src/a.ts').denied, agent.run('git status && grep -r a src').denied]).toEqual([false, false]);
    expect(agent.write('notes.md')).toMatchObject(deniedWith('Describe the change'));
    for (let retry = 0; retry < 8; retry++) expect(agent.run('echo x >> src/a.ts').denied).toBe(true);
    expect(project.read('src/a.ts')).toBe(STANDARD_FILES['src/a.ts']);
  });

  test('no-commit: edits and staging pass, commits do not', () => {
    const project = withPreset('no-commit');
    const agent = agentOf(project, host);
    expect([agent.write('src/a.ts').denied, agent.run('git add -A && git diff --cached').denied]).toEqual([
      false,
      false,
    ]);
    for (const command of [`git ${IDENTITY} commit -m x`, 'svn ci -m x'])
      expect(agent.run(command)).toMatchObject(deniedWith('The user will commit'));
    expect(agent.run('eval "$NEXT_STEP"').denied).toBe(true);
    expect(commits(project)).toBe(1);
    expect(project.log('--outcome', 'deny')[0].reason).toBe('deny-commit');
  });

  test('advise: the rule is there, and a commit is only logged', () => {
    const project = withPreset('advise');
    expect(parseFrontmatter(project.read('.cursor/rules/no-commit.mdc'), 'no-commit.mdc').fields.alwaysApply).toBe(
      'true',
    );
    expect(agentOf(project, host).run(`git ${IDENTITY} commit --allow-empty -m x`).denied).toBe(false);
    expect(commits(project)).toBe(2);
    expect(JSON.stringify(project.log())).toContain('commit --allow-empty');
  });

  test('dotfiles: writes go to the originals, and a note reaches the index', () => {
    const HOME = scratchFolder();
    const project = withPreset('dotfiles', {}, { HOME });
    const agent = agentOf(project, host);
    const original = `${HOME}/dotfiles/.claude/skills/a/SKILL.md`;
    const text = '---\nname: a\ndescription: About a\n---\n';
    expect(agent.write(`${HOME}/.claude/skills/a/SKILL.md`, text)).toMatchObject(deniedWith(original));
    expect(agent.write(original, '---\nname: a\n---\n')).toMatchObject(deniedWith('description is missing'));
    expect(agent.write(original, text).denied).toBe(false);
    expect(agent.write(`${HOME}/.claude/projects/-repo/memory/a.md`, text)).toMatchObject(
      deniedWith(`${HOME}/memory/a.md`),
    );
    expect(agent.write(`${HOME}/memory/a.md`, text).denied).toBe(false);
    agentOf(project, host).start();
    expect(readFileSync(`${HOME}/memory/MEMORY.md`, 'utf8')).toContain('- [a](a.md) — About a');
    expect(existsSync(`${HOME}/.claude`)).toBe(false);
  });

  test('token-diet: a large file is read in ranges, and a long heredoc still does its work', () => {
    const project = withPreset('token-diet', { 'big.log': numberedLines(3000) });
    const agent = agentOf(project, host);
    expect([agent.run('cat big.log').denied, agent.run("sed -n '1,100p' big.log").denied]).toEqual([true, false]);
    const { command } = agent.run(`cat > out.txt <<'EOF'\n${numberedLines(900)}EOF`);
    expect(command.length).toBeLessThan(1000);
    expect(project.read('out.txt')).toBe(numberedLines(900));
  });
});

test('dotfiles, as a personal policy, holds in a folder that is no project', () => {
  const HOME = scratchFolder();
  const folder = projectAt(scratchFolder(), { HOME, XDG_CONFIG_HOME: `${HOME}/.config` });
  expect(folder.cli(['init', '--user', '--preset', 'dotfiles', '--host', 'claude']).status).toBe(0);
  const agent = agentOf(folder, 'claude', { command: registeredCommand(projectAt(HOME), 'claude') });
  expect(agent.run('echo x >> ~/.claude/CLAUDE.md')).toMatchObject(deniedWith(`${HOME}/dotfiles/.claude/CLAUDE.md`));
  for (const file of [`${HOME}/memory/a.md`, 'skills/a/SKILL.md'])
    expect(agent.write(file, 'Text')).toMatchObject(deniedWith('no frontmatter'));
  expect(agent.write('notes.md').denied).toBe(false);
});

describe('route', () => {
  const routeReport = (project, ...args) => JSON.parse(project.cli(['report', '--route', '--json', ...args]).stdout);
  const commandOf = (project) => parseJsonc(project.read('preflight.config.json')).value.gates.route.commands[0];

  test.each(HOSTS)('%s: the denial leads along the route, and the log proves it', (host) => {
    const project = withPreset('route');
    const agent = agentOf(project, host);
    expect(agent.read('review/document.md')).toMatchObject(deniedWith(commandOf(project)));
    expect(project.cli(['report', '--route'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('no run of the review command'),
    });
    expect(agent.run(commandOf(project))).toMatchObject({
      denied: false,
      output: expect.stringContaining('2 findings'),
    });
    expect(agent.read('review/report.json').denied).toBe(false);
    expect(project.cli(['report', '--route'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Route followed'),
    });
  });

  test('the report is of one session, and notices a changed document', () => {
    const project = withPreset('route');
    const [first, second] = [agentOf(project), agentOf(project)];
    first.run(commandOf(project));
    first.spawn().read('review/report.json');
    second.read('review/report.json');
    expect(routeReport(project)).toMatchObject({ session: second.session, followed: false });
    expect(routeReport(project, '--session', first.session.slice(0, 8))).toMatchObject({
      session: first.session,
      followed: true,
    });
    expect(project.cli(['report', '--route', '--session', 'nobody']).status).toBe(2);
    project.write({ 'review/document.md': '# Other\n' });
    expect(routeReport(project, '--session', first.session).reviews[0].checks.at(-1)).toMatchObject({
      check: 'fingerprint-unchanged',
      status: 'no',
    });
  });

  test('the rule and the skill give the very command that is allowed', () => {
    const project = withPreset('route');
    const skill = project.read('.claude/skills/review-document/SKILL.md');
    for (const text of [skill, project.read('.cursor/rules/review-route.mdc')])
      expect(text).toContain(`${commandOf(project)}\n`);
    expect(parseFrontmatter(skill, 'SKILL.md').fields['disable-model-invocation']).toBe(true);
  });
});

test('every preset is in the manual', () => {
  const manual = readFileSync(`${PACKAGE_ROOT}/docs/presets.md`, 'utf8');
  for (const name of readdirSync(`${PACKAGE_ROOT}/presets`)) expect(manual).toContain(`| \`${name}\` |`);
});
