import { runGit } from '../catalog/git.lazy.js';
import { loadPolicy } from '../gates/engine/load-policy.js';
import type { PolicySource } from '../gates/engine/policy.js';
import { writeAudit } from '../state/audit-writer.js';

export const personsName = (root: string): string =>
  runGit(root, ['config', 'user.name'], 2000).output.trim() || process.env.USER || process.env.USERNAME || 'unknown';

/** Called after the switch is thrown, so that nothing in the policy can keep it from being thrown. */
export async function logSwitch(source: PolicySource, position: 'off' | 'on', details: { by: string; note?: string; until?: string }): Promise<void> {
  const { stateDir } = await loadPolicy(source, { runPlugins: false });
  const outcome = position === 'off' ? 'off' : 'event';
  writeAudit(stateDir, [
    { session: 'cli', host: 'cli', call: null, tool: null, phase: 'switch', outcome, gate: null, reason: `switch-${position}`, source: 'agent', ...details },
  ]);
}
