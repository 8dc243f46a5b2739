import { markHookProcess } from '../../state/hook-process.js';
import { respond } from '../respond.js';
import type { Bundle } from './code-cache.js';
import type { Invocation } from './invocation.js';
import { saveCodeCaches, saveLeanCache } from './save-code-cache.js';
import { writeJson } from './stdio.js';

export { builtIns } from '../built-ins.js';
export { respond };

/** Replies, and ends the process, since a plugin may have left a timer or a socket open. */
export async function serve(invocation: Invocation, bundles: Map<string, Bundle>): Promise<void> {
  // Taken before any plugin is loaded.
  const exit = process.exit.bind(process);
  markHookProcess();
  const { reply, trace, label } = await respond(invocation);
  if (trace) writeJson(2, trace);
  writeJson(1, reply);
  // The engine was loaded first.
  const [engine, ...others] = bundles.values();
  const isRare = label.endsWith('denied') || others.length > (bundles.has('analyze.cjs') ? 1 : 0);
  if (engine) saveLeanCache(engine, `${label} ${bundles.size}`, isRare);
  saveCodeCaches(others, `${label} ${bundles.size}`);
  exit(0);
}
