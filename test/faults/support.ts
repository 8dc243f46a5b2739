import { spawn } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hookEnv } from '../support/agent.js';
import { DIALECTS } from '../support/host-dialects.js';
import { STANDARD_CONFIG } from '../support/project.js';

export const CONFIG = {
  maxDeny: 2,
  gates: {
    ...STANDARD_CONFIG.gates,
    'required-reads': { files: ['docs/rules.md', '.cursor/rules/*.mdc'] },
    commands: { rules: [{ run: ['git commit'] }] },
  },
};
export const COMMIT = { kind: 'run', command: 'git commit -m x' };
export const WRITE = { kind: 'write', path: 'src/a.ts' };

export const claudeBefore = (project, step, id = 'call') =>
  DIALECTS.claude.before({ session: 's', cwd: project.root }, DIALECTS.claude.tool(step), id);

export function claudeRead(project, file) {
  const step = { kind: 'read', path: project.path(file) };
  return DIALECTS.claude.after(claudeBefore(project, step, file), step);
}

/** A hook process whose stdin is the test's to feed. */
export function startHook(project, { host = 'claude', nodeFlags = [] } = {}) {
  const child = spawn(process.execPath, [...nodeFlags, project.path('.preflight/hook.cjs'), host], {
    env: hookEnv(project),
  });
  child.stdin.on('error', () => undefined);
  let stdout = '';
  child.stdout.on('data', (chunk) => (stdout += chunk));
  return { child, ended: new Promise((resolve) => child.on('close', (status) => resolve({ status, stdout }))) };
}

export function runHook(project, payload, options) {
  const { child, ended } = startHook(project, options);
  child.stdin.end(typeof payload === 'string' ? payload : JSON.stringify(payload));
  return ended;
}

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

/** Whether retrying gets a write through, as MAX_DENY promises. */
export const opensEventually = (agent) =>
  Array.from({ length: CONFIG.maxDeny + 1 }).some(() => !agent.ask(WRITE).denied);
