import { markHookProcess } from '../../state/hook-process.js';
import { respond } from '../respond.js';
import type { Bundle } from './code-cache.js';
import type { Invocation } from './invocation.js';
import { saveCodeCaches } from './save-code-cache.js';

export { respond };

/** Replies, and ends the process, since a plugin may have left a timer or a socket open. */
export async function serve(invocation: Invocation, bundles: Map<string, Bundle>): Promise<void> {
  // Taken before any plugin is loaded.
  const exit = process.exit.bind(process);
  markHookProcess();
  const outcome = await respond(invocation);
  saveCodeCaches(bundles.values(), `${outcome} ${bundles.size}`);
  exit(0);
}
