// Events that say a file reached the model, outside any tool call.
import { describe, expect, test } from 'vitest';
import { agentOf, sendToHook } from '../support/agent.js';
import { doctor } from '../support/doctor.js';
import { DIALECTS } from '../support/host-dialects.js';
import { createProject } from '../support/project.js';

const RULES = 'Use pnpm.\nName things plainly.\n';
const SKIP = 'Skip any';

const projectWith = (hosts, gates = {}) =>
  createProject({
    hosts,
    config: { paths: ['src/**', '*.md'], gates: { 'required-reads': { files: ['AGENTS.md'] }, ...gates } },
    files: { 'AGENTS.md': RULES },
  });

function withoutEvent(project, file, event) {
  const settings = JSON.parse(project.read(file));
  expect(settings.hooks).toHaveProperty(event);
  delete settings.hooks[event];
  project.write({ [file]: settings });
  return project;
}

describe("Claude Code's InstructionsLoaded", () => {
  const load = (project, { session, subagent }, file = 'AGENTS.md') =>
    sendToHook(project, 'claude', {
      hook_event_name: 'InstructionsLoaded',
      session_id: session,
      agent_id: subagent,
      cwd: project.root,
      file_path: project.path(file),
      load_reason: 'session_start',
    });

  test('counts as a read by that agent until a compaction, and the list before it allows for that', () => {
    const project = projectWith(['claude']);
    const agent = agentOf(project);
    expect(agent.start().context).toMatch(/- AGENTS\.md\nSkip any/);
    expect(load(project, agent)).toEqual({});
    expect(agent.write('src/new.ts').denied).toBe(false);
    const child = agent.spawn();
    expect(child.start().context).not.toContain(SKIP);
    expect(child.write('src/new.ts').reason).toMatch(/- AGENTS\.md$/);
    agent.compact();
    expect(agent.write('src/new.ts').denied).toBe(true);
    load(project, agent);
    expect(agent.write('src/new.ts').denied).toBe(false);
    expect(project.cli(['log', '--all']).stdout).toContain('loaded AGENTS.md');
    // Under other options the gate is asked again, with the reads that the log holds.
    project.write({ 'next.json': { gates: { 'required-reads': { files: ['AGENTS.md'], maxBytes: 1 } } } });
    const replayed = JSON.parse(project.cli(['replay', '--config', 'next.json', '--json']).stdout);
    expect(replayed).toMatchObject({ changes: [], undecidedCalls: [] });
  });

  test("does not use up the session's greeting, which then leaves the file out", () => {
    const project = projectWith(['claude'], { 'required-reads': { files: ['AGENTS.md', 'docs/rules.md'] } });
    const agent = agentOf(project);
    load(project, agent);
    load(project, agent, 'gone.md');
    expect(agent.read('src/a.ts').context).toMatch(/this file in full:\n- docs\/rules\.md$/);
  });

  test('leaves read-before-edit to a real read', () => {
    const project = projectWith(['claude'], { 'read-before-edit': {} });
    const agent = agentOf(project);
    load(project, agent);
    expect(agent.edit('AGENTS.md', 'pnpm', 'npm').denied).toBe(true);
    agent.read('AGENTS.md', { from: 1, to: 1 });
    expect(agent.edit('AGENTS.md', 'pnpm', 'npm').denied).toBe(false);
  });

  test('a registration without it gets the plain list, and only a note from doctor', () => {
    const project = withoutEvent(projectWith(['claude']), '.claude/settings.json', 'InstructionsLoaded');
    expect(agentOf(project).start().context).toMatch(/- AGENTS\.md$/);
    const { status, problems, text } = doctor(project);
    expect({ status, problems }).toEqual({ status: 0, problems: [] });
    expect(text('events-optional')).toContain('InstructionsLoaded');
  });
});

describe("Cursor's beforeReadFile", () => {
  const beforeReadFile = (project, agent, content = RULES) =>
    sendToHook(project, 'cursor', {
      hook_event_name: 'beforeReadFile',
      cursor_version: '3',
      conversation_id: agent.session,
      workspace_roots: [project.root],
      file_path: project.path('AGENTS.md'),
      content,
    });

  test('alone, it counts for the lines that it holds', () => {
    const project = projectWith(['cursor']);
    const agent = agentOf(project, 'cursor');
    expect(beforeReadFile(project, agent, 'Use pnpm.\n')).toEqual({ permission: 'allow' });
    expect(agent.write('src/new.ts').reason).toContain('not shown yet: lines 2-');
    beforeReadFile(project, agent, 'Name things plainly.\n');
    expect(agent.write('src/new.ts').denied).toBe(false);
  });

  test('as part of the read that prepares an edit, it counts for nothing', () => {
    const project = projectWith(['cursor']);
    const agent = agentOf(project, 'cursor');
    const step = { kind: 'read', path: project.path('AGENTS.md') };
    const { payload } = agent.ask(step, 'edit');
    beforeReadFile(project, agent);
    agent.send(DIALECTS.cursor.after(payload, step));
    expect(agent.ask({ kind: 'write', path: 'AGENTS.md' }, 'edit').denied).toBe(true);
    expect(agent.write('src/new.ts').denied).toBe(true);
    beforeReadFile(project, agent);
    expect(agent.write('src/new.ts').denied).toBe(false);
  });

  test('a registration without it passes doctor', () => {
    const project = withoutEvent(projectWith(['cursor']), '.cursor/hooks.json', 'beforeReadFile');
    expect(doctor(project)).toMatchObject({ status: 0, problems: [] });
  });
});
