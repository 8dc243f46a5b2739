import { CLIENTS } from './clients.js';
import { installClients } from './install.js';
import { freshHome, startOffline } from './offline.js';

/** Runs `claude plugin …` and resolves to what it printed; rejects with that if it fails. */
export async function claudePlugin(args, { cwd, home = freshHome() }) {
  await installClients();
  const { code, output } = await startOffline([CLIENTS.claude.program, 'plugin', ...args], { cwd, home }).ended;
  if (code !== 0) throw new Error(`claude plugin ${args.join(' ')} exited with ${code}:\n${output}`);
  return output;
}
