import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { expect } from 'vitest';
import { ourHooks } from '../../hosts/settings/hook-entries.js';
import { adapters } from '../../hosts/index.js';
import { parseJsonc } from '../../base/jsonc.js';
import { DIALECTS } from './host-dialects.js';
import { hookInThread } from './in-process/programs.mjs';
import { TRUE_SHEET } from './project.js';

// The hook blames a command for files that changed up to 10 ms before it. No real agent is that quick.
const PAUSE_BEFORE_COMMAND_MS = 15;

export const HOSTS = Object.keys(DIALECTS);

export const registeredCommand = (project, host) =>
  ourHooks(parseJsonc(project.read(adapters[host].files.project)).value)[0].command;

export const hookEnv = (project, env) => ({ ...process.env, CLAUDE_PROJECT_DIR: project.root, ...project.env, ...env });

/**
 * Runs a registered command as a host would, and holds it to what every run promises: exit 0 and one line of ASCII JSON.
 * The built engine answers from a thread where that makes no difference; see in-process/programs.mjs.
 */
export function sendToHook(
  project,
  registration,
  payload,
  { env, cwd = project.root, command = registeredCommand(project, registration) } = {},
) {
  const input = typeof payload === 'string' || Buffer.isBuffer(payload) ? payload : JSON.stringify(payload);
  const options = { cwd, input, env: hookEnv(project, env) };
  const { stdout, stderr, status } =
    project.runHook?.(command, options) ??
    hookInThread(command, options) ??
    spawnSync('sh', ['-c', command], { ...options, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 60_000 });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^[ -~]+\n$/);
  return JSON.parse(stdout);
}

/**
 * An agent of `host`, speaking to the built hook. A call that passes really happens, commands too.
 * Each returns { denied, reason, context, notice, command, reply }; `context` is all that the model was told beside the call.
 * Options: session, subagent, cwd, roots, env, command (instead of the registered one), registration.
 */
export function agentOf(project, host = 'claude', options = {}) {
  const dialect = DIALECTS[host];
  const who = { session: randomUUID(), cwd: project.root, ...options };
  const at = (file) => (isAbsolute(file) ? file : `${who.cwd}/${file}`);

  function send(payload) {
    const reply = sendToHook(project, options.registration ?? host, payload, {
      env: options.env,
      command: options.command,
    });
    const { reason, context, notice, command, skipsPrompt } = dialect.obey(reply, payload);
    expect(skipsPrompt).toBeFalsy();
    return { denied: reason !== undefined, reason, context, notice, command, reply, payload };
  }

  function call(step, perform, id = randomUUID()) {
    if (dialect.hiddenRead && (step.kind === 'write' || step.kind === 'edit')) read(step.path, {}, id);
    const before = send(dialect.before(who, step.tool ?? dialect.tool(step), id));
    if (before.denied) return before;
    const done = { ...step, ...perform(before.command) };
    const asRun = before.command
      ? dialect.before(who, dialect.tool({ ...step, command: before.command }), id)
      : before.payload;
    const after = send(dialect.after(asRun, done));
    return {
      ...before,
      output: done.output,
      context: [before.context, after.context].filter(Boolean).join('\n\n') || undefined,
    };
  }

  const read = (file, range = {}, id) =>
    call({ kind: 'read', path: at(file), ...range }, () => ({ failed: !existsSync(at(file)) }), id);

  const write = (file, content = 'export const changed = 1;\n') =>
    call({ kind: 'write', path: at(file), content }, () => {
      mkdirSync(dirname(at(file)), { recursive: true });
      writeFileSync(at(file), content);
    });

  const id = who.subagent
    ? host === 'cursor'
      ? who.subagent
      : host === 'gemini'
        ? who.session
        : `${who.session}-${who.subagent}`
    : who.session;
  const sheet = join(project.root, `.preflight/state/preflight_${id}.md`);

  return {
    ...who,
    host,
    id,
    sheet,
    send,
    read,
    write,
    start: () => send(dialect.start(who)),
    /** Tries to end the turn. `sentBack` is what the model is then told; `again` marks the try after that. */
    stop({ again = false, ...fields } = {}) {
      const { reply } = send({ ...dialect.stop(who, { again }), ...fields });
      return { sentBack: dialect.sentBack(reply), notice: reply.systemMessage, reply };
    },
    compact: () => send(dialect.compact(who)),
    edit: (file, search, replacement) =>
      call({ kind: 'edit', path: at(file), search, replacement }, () =>
        writeFileSync(
          at(file),
          readFileSync(at(file), 'utf8').replace(search, () => replacement),
        ),
      ),
    /** With `output`, the command only pretends to run. */
    run(command, output) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_BEFORE_COMMAND_MS);
      return call({ kind: 'run', command }, (rewritten) => {
        if (output !== undefined) return { output, exit: 0 };
        const { stdout, status } = spawnSync('bash', ['-c', rewritten ?? command], {
          cwd: who.cwd,
          encoding: 'utf8',
          env: { ...process.env, ...project.env },
          timeout: 60_000,
        });
        return { output: stdout, exit: status, failed: status !== 0 };
      });
    },
    /** Any tool, by the host's name for it. Nothing happens. */
    tool: (name, input = {}) => call({ kind: 'tool', tool: [name, input] }, () => ({})),
    /** Only the event before a call, which then doesn't happen: { kind: 'run', command } or { kind: 'write', path, content }. */
    ask: (step, callId = randomUUID()) =>
      send(
        dialect.before(
          who,
          step.tool ?? dialect.tool({ content: 'x\n', ...step, path: step.path && at(step.path) }),
          callId,
        ),
      ),
    /** Does what the standard policy asks. */
    comply(text = TRUE_SHEET) {
      read('docs/rules.md');
      return write(sheet, text);
    },
    spawn: (subagent = randomUUID()) => agentOf(project, host, { ...options, session: who.session, subagent }),
  };
}
