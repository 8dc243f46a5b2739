import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { activeSwitch } from '../../state/off-switch.js';
import { findPackage } from './find-package.js';
import { idleReply, senderOf } from './idle-reply.js';
import { logSwitchedOff } from './switched-off.js';
import type { Invocation } from './invocation.js';
import { readInput, writeJson } from './stdio.js';

/** Quicker than require(), which would resolve again a path that is already known. */
function load(filename: string): { run(invocation: Invocation): void } {
  const module = { exports: {} };
  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
  const bundle = new Script(source, { filename }).runInThisContext() as (...args: unknown[]) => void;
  bundle(module, module.exports, require, filename, dirname(filename));
  return module.exports as ReturnType<typeof load>;
}

function launch(): void {
  const isOff = activeSwitch(__dirname) !== undefined;
  const input = readInput();
  const host = process.argv.at(-1) ?? '';
  const payload = input.payload ?? {};
  const passUnjudged = (notice?: string): void => writeJson(1, idleReply(senderOf(host, payload), payload, notice));
  if (isOff) {
    passUnjudged();
    logSwitchedOff(`${__dirname}/state`, senderOf(host, payload), payload);
    // Sooner than letting Node wind down.
    process.exit(0);
  }
  try {
    const { root, entry } = findPackage(__dirname);
    if (!entry)
      return passUnjudged(
        'preflight-gate is not installed, so no gate is checking this agent. Install the dependencies (npm install).',
      );
    load(entry).run({ launcher: 1, host, via: root ? 'project' : 'user', root, input });
  } catch (error) {
    passUnjudged(
      `preflight-gate could not start, so no gate is checking this agent. Reinstall it. (${(error as Error).message})`,
    );
  }
}

launch();
