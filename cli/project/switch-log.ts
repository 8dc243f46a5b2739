import { runGit } from '../../base/git.lazy.js';
import { loadPolicy } from '../../engine/policy/load-policy.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import { builtIns } from '../../hosts/built-ins.js';
import { writeAudit } from '../../state/audit-writer.js';

export const personsName = (root: string): string =>
  runGit(root, ['config', 'user.name'], 2000).output.trim() || process.env.USER || process.env.USERNAME || 'unknown';

const OUTCOMES = {
  'switch-off': 'off',
  'switch-on': 'event',
  'hooks-disabled': 'off',
  'hooks-restored': 'event',
} as const;

/** Called after the change, so that nothing in the policy can keep it from being made. `report` counts the time off from these. */
export async function logSwitch(
  source: PolicySource,
  reason: keyof typeof OUTCOMES,
  details: { note?: string; until?: string } = {},
): Promise<void> {
  const { stateDir } = await loadPolicy(source, { builtIns, runPlugins: false });
  writeAudit(stateDir, [
    {
      session: 'cli',
      host: 'cli',
      call: null,
      tool: null,
      phase: 'switch',
      outcome: OUTCOMES[reason],
      gate: null,
      reason,
      source: 'agent',
      by: personsName(source.root),
      ...details,
    },
  ]);
}
