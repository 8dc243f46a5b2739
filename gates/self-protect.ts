import { ancestors, parentFolder } from '../base/paths.js';
import { clip } from '../base/text.js';
import type { RunAction } from '../engine/contract/actions.js';
import { defineGate, NO_FILE_TEXT, type GateContext } from '../engine/contract/gate.js';
import type { HookSettings } from '../engine/contract/host.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { deny, type Verdict } from '../engine/contract/verdict.js';
import { uninstalls } from '../shell/programs/purposes.js';
import { SWEEP, sweepReaches, sweepSparing } from '../shell/programs/sweeps.js';
import { DEFAULT_STATE_DIR } from '../state/locations.js';
import { hostSettingsHit, protectedRole } from './self-protect/protected-files.js';

// `hook` would let the agent feed in reads that never happened.
const PERSONS_COMMANDS = ['off', 'disable', 'restore', 'init', 'uninstall', 'hook'];
const ASK = 'If a change is needed, describe it to the user and let them make it.';
const details = { reason: 'deny-self-protect' };

function changesTheChecks(run: RunAction, hookSettings: HookSettings): boolean {
  if (run.args.some((word) => word === '--help' || word === '-h' || word === '--dry-run')) return false;
  if (hookSettings.turnsOff?.(run)) return true;
  return run.program === 'preflight' ? PERSONS_COMMANDS.includes(run.args[0] ?? '') : uninstalls(run, 'preflight-gate');
}

/** Git ignores the state folder, so clearing ignored files would take the log and the backups along. */
function refuseSweep({ actions, project, call }: GateContext<unknown>): Verdict | undefined {
  for (const action of actions) {
    const sweep = action.kind === 'unknown' && action.sweep;
    if (!sweep) continue;
    const ours = [...new Set([project.stateDir, `${project.root}/${DEFAULT_STATE_DIR}`])];
    const reached = ours.filter((folder) => sweepReaches(sweep, folder));
    if (reached.length === 0) continue;
    // Git removes an ignored folder whole, whatever is excluded inside it.
    const tops = reached.map(
      (folder) => ancestors(folder).find((above) => parentFolder(above) === project.root) ?? folder,
    );
    const where = sweep.cwd === call.cwd ? '' : ` in ${sweep.cwd}`;
    return deny(
      `This \`git ${sweep.command}\` would also remove ${reached.map(project.show).join(' and ')}, where the checks on this agent keep their log and backups. Run it this way${where}, which spares that:\n  ${sweepSparing(sweep, tops)}`,
      details,
    );
  }
  return undefined;
}

export default defineGate({
  id: 'self-protect',
  kind: 'prohibition',
  traits: { judges: 'paths', onByDefault: true },
  description:
    'Denies the agent changing the policy, its gates, the launcher, the hook entries, the journal or the switch.',

  async before(context) {
    const { writes, runs, project, hookSettings } = context;
    const run = runs.find((each) => changesTheChecks(each, hookSettings));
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
        const harm = await hookSettings.harm(
          path,
          write.change === 'delete' ? '' : resultingText(write),
          context.call.command,
        );
        if (harm)
          return deny(
            `This change to ${project.show(path)} is refused: ${harm}. You may change the other settings in it. ${ASK}`,
            details,
          );
      }
    }
    return refuseSweep(context);
  },

  missingFromLog({ writes, actions, project, hookSettings }) {
    if (actions.some((action) => action.kind === 'unknown' && action.detail === SWEEP))
      return 'the log does not say which folders were to be cleared';
    return writes.some((write) => hostSettingsHit(write, project, hookSettings).length > 0) ? NO_FILE_TEXT : undefined;
  },
});
