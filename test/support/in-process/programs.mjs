// Decides which runs of the hook and the command line can do without a process of their own, which costs many times
// as much. Each function returns undefined for a run that needs a real one.
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { runInThread } from './bridge.mjs';

export const DIST = realpathSync(join(import.meta.dirname, '../../../dist'));

const LAUNCHER = readFileSync(`${DIST}/launcher.cjs`, 'utf8');
const REGISTERED_COMMAND =
  /^node (?:\.preflight\/hook\.cjs|"\$CLAUDE_PROJECT_DIR\/\.preflight\/hook\.cjs"|-e "[^"]*\/\.preflight\/hook\.cjs[^"]*") (\w+)$/;

function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const textOf = (path) => attempt(() => readFileSync(path, 'utf8'));

/** A team's gate may hang, exit or stay in Node's module cache, so it gets a process. */
const hasPlugins = (root) => textOf(`${root}/preflight.config.json`)?.includes('"plugins"');

const hasSwitch = (folder) => attempt(() => readdirSync(folder))?.some((name) => name.startsWith('HOOKS_OFF'));

/** Whether all that the launcher in `root` would do is to hand the payload to this build. */
const launcherOnlyForwards = (root, env) =>
  textOf(`${root}/.preflight/hook.cjs`)?.replaceAll('\r\n', '\n') === LAUNCHER &&
  attempt(() => realpathSync(`${root}/node_modules/preflight-gate/dist`)) === DIST &&
  !(env.HOOKS_OFF || hasSwitch(`${root}/.preflight`) || hasSwitch(`${root}/.preflight/state`));

/** `command` is a shell line, and the options are spawnSync's. */
export function hookInThread(command, { cwd, env, input }) {
  const host = REGISTERED_COMMAND.exec(command)?.[1];
  const payload = attempt(() => JSON.parse(input));
  if (env.REAL_PROCESSES || !host || typeof payload !== 'object' || !payload) return undefined;
  if ((env.CLAUDE_PROJECT_DIR ?? cwd) !== cwd || hasPlugins(cwd) || !launcherOnlyForwards(cwd, env)) return undefined;
  const root = realpathSync(cwd);
  if (!isMainThread && root !== process.cwd()) return undefined;
  return runInThread('hook', { launcher: 1, host, via: 'project', root, input: { payload } }, { cwd: root, env });
}

/** `args` follow `preflight`. A thread has no stdin, and takes none of spawnSync's other options. */
export function cliInThread(args, { cwd, env, ...others }) {
  if (env.REAL_PROCESSES || args[0] === 'hook' || Object.keys(others).length > 0 || hasPlugins(cwd)) return undefined;
  return runInThread('cli', args, { cwd, env });
}
