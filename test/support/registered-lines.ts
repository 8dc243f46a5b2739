import { describe, expect, test } from 'vitest';
import { rmSync } from 'node:fs';
import { adapters } from '../../hosts/index.js';
import { ourHooks } from '../../hosts/settings/hook-entries.js';
import { HOSTS } from './agent.js';
import { DIALECTS } from './host-dialects.js';
import { createProject } from './project.js';

export const hooksIn = (project, host) => ourHooks(JSON.parse(project.read(adapters[host].files.project)));

/** The line that `host` runs before a tool call, a guarded write to send it, and how the host reads the reply. */
export function guardedWrite(project, host, { cwd = project.root, content = 'x\n' } = {}) {
  const dialect = DIALECTS[host];
  const tool = dialect.tool({ kind: 'write', path: `${project.root}/src/né.ts`, content });
  const payload = dialect.before({ session: `s${Math.random()}`, cwd }, tool, 'call');
  return {
    line: hooksIn(project, host).find(({ event }) => /^(preToolUse|BeforeTool)$/i.test(event)).command,
    input: JSON.stringify(payload),
    obey({ status, stdout, stderr, error }) {
      expect({ status, stderr, error }).toEqual({ status: 0, stderr: '', error: undefined });
      return dialect.obey(JSON.parse(stdout), payload);
    },
  };
}

/** What every registered line must do under a shell. `run(line, { cwd, env, input })` is like spawnSync. */
export function testLinesUnder(run) {
  // Every character that some shell acts on.
  const prefix = "My $Repo 100%PATH% (it's) `é` & ";

  describe.each(HOSTS)('the line of %s', (host) => {
    test('denies from a subfolder, with no variable to name the project', () => {
      const project = createProject({ hosts: [host], prefix });
      const { line, input, obey } = guardedWrite(project, host);
      expect(obey(run(line, { cwd: project.path('src'), input })).reason).toContain('docs/rules.md');
    });

    test('passes with a warning if the launcher is missing, and takes a large payload whole', () => {
      const project = createProject({ hosts: [host], prefix });
      rmSync(project.path('.preflight'), { recursive: true });
      const { line, input, obey } = guardedWrite(project, host, { content: 'x'.repeat(500_000) });
      const { reason, notice, skipsPrompt } = obey(run(line, { cwd: project.root, input }));
      expect([reason, Boolean(skipsPrompt)]).toEqual([undefined, false]);
      expect(notice).toContain('.preflight/hook.cjs is missing');
    });
  });

  test("Claude Code's line goes by its variable, wherever the agent has gone", () => {
    const project = createProject({ hosts: ['claude'], prefix });
    const { line, input, obey } = guardedWrite(project, 'claude');
    const env = { CLAUDE_PROJECT_DIR: project.root };
    expect(obey(run(line, { cwd: project.path('..'), env, input })).reason).toContain('docs/rules.md');
  });

  test('a personal line finds its launcher in a folder of any name', () => {
    const project = createProject({ hosts: ['claude'] });
    const home = createProject({ hosts: [], prefix: `${prefix}"quoted" ` });
    const env = { HOME: home.root, XDG_CONFIG_HOME: home.path('config'), CLAUDE_CONFIG_DIR: '' };
    expect(project.cli(['init', '--user', '--host', 'claude', '--preset', 'no-commit'], { env }).status).toBe(0);
    const { input, obey } = guardedWrite(project, 'claude');
    const { line } = guardedWrite(home, 'claude');
    expect(obey(run(line, { cwd: project.root, env, input })).reason).toContain('docs/rules.md');
    rmSync(home.path('config'), { recursive: true });
    expect(obey(run(line, { cwd: project.root, env, input })).notice).toContain(home.path('config/preflight/hook.cjs'));
  });
}
