import { clip } from '../base/text.js';
import type { RunAction } from '../engine/contract/actions.js';
import { defineGate, NO_FILE_TEXT } from '../engine/contract/gate.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { deny } from '../engine/contract/verdict.js';
import { uninstalls } from '../shell/programs/purposes.js';
import { hostSettingsHit, protectedRole } from './self-protect/protected-files.js';

// `hook` would let the agent feed in reads that never happened.
const PERSONS_COMMANDS = ['off', 'disable', 'restore', 'init', 'hook'];
const ASK = 'If a change is needed, describe it to the user and let them make it.';
const details = { reason: 'deny-self-protect' };

function changesTheChecks(run: RunAction): boolean {
  if (run.args.some((word) => word === '--help' || word === '-h' || word === '--dry-run')) return false;
  return run.program === 'preflight' ? PERSONS_COMMANDS.includes(run.args[0] ?? '') : uninstalls(run, 'preflight-gate');
}

export default defineGate({
  id: 'self-protect',
  kind: 'prohibition',
  traits: { judges: 'paths', onByDefault: true },
  description:
    'Denies the agent changing the policy, its gates, the launcher, the hook entries, the journal or the switch.',

  async before({ writes, runs, project, hookSettings }) {
    const run = runs.find(changesTheChecks);
    if (run)
      return deny(
        `\`${clip([run.program, run.args[0]].join(' '))}\` changes the checks on this agent, so only a person may run it. ${ASK}`,
        details,
      );
    for (const write of writes.filter(({ formatter }) => !formatter)) {
      const role = protectedRole(write, project);
      // The switch's name stays out of what the model is told.
      const shown = (): string => (/hooks_off/i.test(write.named) ? 'That file' : project.show(write.named));
      if (role)
        return deny(
          `${shown()} is ${role} of the checks on this agent, so only a person may change it. ${ASK}`,
          details,
        );
      for (const path of hostSettingsHit(write, project, hookSettings)) {
        const harm = await hookSettings.harm(path, write.change === 'delete' ? '' : resultingText(write));
        if (harm)
          return deny(
            `This change to ${project.show(path)} is refused: ${harm}. You may change the other settings in it. ${ASK}`,
            details,
          );
      }
    }
    return undefined;
  },

  missingFromLog: ({ writes, project, hookSettings }) =>
    writes.some((write) => hostSettingsHit(write, project, hookSettings).length > 0) ? NO_FILE_TEXT : undefined,
});
