// A project set up by `init`, with the package copied into node_modules, and the payloads that Claude Code would send.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const PACKAGE_ROOT = join(import.meta.dirname, '../..');
export const RULES = ['AGENTS.md', '.cursor/rules/rule-0.mdc', '.cursor/rules/rule-1.mdc', '.cursor/rules/rule-2.mdc'];
export const TARGET = 'packages/editor/src/camera.ts';
export const CITED = ['PRODUCT_TOOLS_AGENT_HUB.md', 'packages/scene/src/large.ts'];
export const SHEET = 'DRY: packages/scene/src/large.ts :: measure50\nCARD: C3\nUI: none\n';

const fiveLineFunction = (index) => `export function measure${index}(points: number[], scale: number): number {
  const sum = points.reduce((total, point) => total + point * ${index}, 0);
  return Math.round(sum * scale);
}

`;

export class Workspace {
  calls = 0;

  constructor(root, home) {
    this.root = root;
    // No NODE_EXTRA_CA_CERTS or NODE_OPTIONS: they slow bare Node, which flatters every ratio.
    // A refresh in the background would run on into the next measurement.
    this.env = { PATH: process.env.PATH, HOME: home, CLAUDE_PROJECT_DIR: root, PREFLIGHT_BACKGROUND_INDEX: '0' };
    cpSync(join(PACKAGE_ROOT, 'example'), root, { recursive: true });
    for (const name of ['dist', 'package.json', 'presets'])
      cpSync(join(PACKAGE_ROOT, name), join(root, 'node_modules/preflight-gate', name), { recursive: true });
    for (let index = 0; index < 20; index++)
      this.write(
        `.cursor/rules/rule-${index}.mdc`,
        `---\nalwaysApply: ${index < 3}\nglobs: docs/${index}/**\n---\n${`Rule ${index}.\n`.repeat(100)}`,
      );
    this.write('.cursor/rules/reuse.mdc', 'Reuse.\n');
    this.write(
      'packages/scene/src/large.ts',
      Array.from({ length: 100 }, (_, index) => fiveLineFunction(index)).join(''),
    );
    execFileSync('git', ['init', '-q'], { cwd: root });
    this.preflight('init', '--host', 'claude');
    this.command = JSON.parse(this.read('.claude/settings.json')).hooks.PreToolUse[0].hooks[0].command;
  }

  preflight(...args) {
    execFileSync(process.execPath, ['node_modules/preflight-gate/dist/preflight.cjs', ...args], {
      cwd: this.root,
      env: this.env,
    });
  }

  read(file) {
    return readFileSync(join(this.root, file), 'utf8');
  }

  write(file, text) {
    mkdirSync(dirname(join(this.root, file)), { recursive: true });
    writeFileSync(join(this.root, file), text);
  }

  addGates(gates) {
    const config = JSON.parse(this.read('preflight.config.json'));
    this.write('preflight.config.json', JSON.stringify({ ...config, gates: { ...config.gates, ...gates } }));
  }

  event(session, hook_event_name, fields) {
    return JSON.stringify({
      session_id: session,
      transcript_path: '/t.jsonl',
      cwd: this.root,
      hook_event_name,
      tool_use_id: `call-${++this.calls}`,
      ...fields,
    });
  }

  edit(session, event = 'PreToolUse', file = TARGET) {
    return this.event(session, event, {
      tool_name: 'Edit',
      tool_input: { file_path: join(this.root, file), old_string: '1.2', new_string: '1.5' },
    });
  }

  readCall(session, event, file) {
    return this.event(session, event, { tool_name: 'Read', tool_input: { file_path: join(this.root, file) } });
  }

  shell(session, command, event = 'PreToolUse') {
    return this.event(session, event, {
      tool_name: 'Bash',
      tool_input: { command },
      tool_response: event === 'PostToolUse' ? { stdout: '' } : undefined,
    });
  }

  send(input) {
    return execFileSync('sh', ['-c', this.command], { cwd: this.root, env: this.env, input, encoding: 'utf8' });
  }

  writeSheet(session) {
    this.write(`.preflight/state/preflight_${session}.md`, SHEET);
  }

  /** Takes a session through the gates. */
  comply(session, moreRules = []) {
    this.send(this.event(session, 'SessionStart', { source: 'startup' }));
    for (const file of [...RULES, ...moreRules, ...CITED, TARGET])
      this.send(this.readCall(session, 'PostToolUse', file));
    this.writeSheet(session);
    this.send(this.edit(session));
  }
}
