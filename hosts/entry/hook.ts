import { markHookProcess } from '../../state/hook-process.js';
import type * as Engine from '../respond.js';
import { loadBundle, saveCaches } from './code-cache.js';
import type { Invocation } from './invocation.js';

const MAX_SECONDS_FOR_SAVING = 3;

/** What launchers call. It throws only if the package can't load; otherwise it replies and ends the process. */
export function run(invocation: Invocation): void {
  // Taken now, before any plugin is loaded.
  const exit = process.exit.bind(process);
  markHookProcess();
  const { respond } = loadBundle('engine.cjs') as typeof Engine;
  void respond(invocation).then((kind) => {
    if (process.uptime() < MAX_SECONDS_FOR_SAVING) saveCaches(kind);
    // A plugin may have left a timer or a socket open.
    exit(0);
  });
}
