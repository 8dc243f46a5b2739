import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { appendLines } from '../../state/files.js';
import { PACKAGE_ROOT, scratchFolder } from './files.js';
import { cliInThread } from './in-process/programs.mjs';

export const T0 = Date.parse('2026-03-02T09:00:00.000Z');

/** A record `seconds` after T0. */
export const record = (seconds, outcome, fields = {}) => ({
  v: 1,
  time: new Date(T0 + seconds * 1000).toISOString(),
  session: 's1',
  host: 'claude',
  call: `c${seconds}`,
  tool: 'Write',
  phase: outcome === 'allow' || outcome === 'fail' ? 'after' : 'before',
  outcome,
  gate: null,
  reason: null,
  source: 'agent',
  ...fields,
});

export const writes = (...paths) => ({ actions: paths.map((path) => ({ kind: 'write', path, change: 'write' })) });

export const dayFile = (stateDir, { time } = record(0, 'attempt')) =>
  join(stateDir, 'audit', `${time.slice(0, 10)}.jsonl`);

export function appendRecords(stateDir, records) {
  for (const entry of records) appendLines(dayFile(stateDir, entry), [JSON.stringify(entry)]);
}

/** A project whose log holds `records`. */
export function loggedProject(records = []) {
  const root = scratchFolder({ 'preflight.config.json': { version: 1, gates: {} } });
  const stateDir = join(root, '.preflight/state');
  appendRecords(stateDir, records);
  return { root, stateDir };
}

const commandEnv = (env) => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('OTEL_'))),
  TZ: 'UTC',
  ...env,
});

/** Starts the built command without blocking, so that the test can serve or feed it. `output` grows as it prints. */
export function startCommand({ root }, args, env) {
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'dist/preflight.cjs'), ...args], {
    cwd: root,
    env: commandEnv(env),
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return {
    child,
    output,
    ended: new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))),
  };
}

export const runCommand = async (place, args, env) =>
  cliInThread(args, { cwd: place.root, env: commandEnv(env) }) ?? startCommand(place, args, env).ended;

/** Records with `text` in every field that an agent, a host or a person fills. */
export function recordsFilledWith(text) {
  const who = { session: text, parent: text, host: text, tool: text };
  const finding = { gate: text, reason: text };
  return [
    record(0, 'deny', { ...who, ...finding, ...writes(text) }),
    record(1, 'deny', { ...who, ...finding, command: text }),
    record(2, 'unlock', { ...who, ...finding, ...writes(text) }),
    record(2, 'attempt', { ...who, ...writes(text), ms: 30 }),
    record(3, 'warn', {
      ...who,
      phase: 'after',
      gate: text,
      reason: 'changed-past-gate',
      changed: [text],
      command: text,
    }),
    record(4, 'off', { host: 'cli', phase: 'switch', call: null, by: text, note: text, until: text }),
    record(5, 'off', who),
  ];
}
