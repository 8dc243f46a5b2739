import { join, relative } from 'node:path';
import { portablePath, realPath, relativeTo, statOf } from '../../base/paths.js';
import { checkoutOf, inMainCheckout, linkedWorktrees } from '../../base/worktree.js';
import { CONFIG_NAME } from '../../state/locations.js';
import { throwSwitch } from '../../state/throw-switch.js';
import { defineCommand, JSON_FLAG, UsageError, type ExitCode } from '../command.js';
import { parseDuration } from '../arguments/duration.js';
import { requireSource, USER_FLAG } from '../project/project.js';
import { logSwitch, personsName } from '../project/switch-log.js';
import { plain, print, printError, printJson } from '../output/terminal.js';

function endOf(duration: string): string {
  const end = new Date(Date.now() + (parseDuration(duration) || NaN));
  if (Number.isNaN(end.getTime()))
    throw new UsageError(`--for takes a duration such as 30m, 2h or 1d, not "${duration}".`);
  return end.toISOString();
}

/** The same project in the repository's other checkouts, each of which has its own switch. */
function otherCheckouts(root: string): string[] {
  const own = checkoutOf(root);
  const linked = own ? linkedWorktrees(own).map(({ top }) => join(top, relative(own.top, root))) : [];
  return [inMainCheckout(root) ?? root, ...linked]
    .map((folder) => realPath(portablePath(folder)))
    .filter((folder) => folder !== root && statOf(`${folder}/${CONFIG_NAME}`));
}

export default defineCommand({
  summary: 'Switch every gate off, from the next tool call on.',
  flags: {
    for: { value: 'DURATION', help: 'switch back on by itself after 30m, 2h, 1d, ...' },
    reason: { value: 'TEXT', help: 'why, for status and the log' },
    team: { help: 'make the switch that is committed, for everyone' },
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags): Promise<ExitCode> {
    const wanted = flags.for === undefined ? undefined : endOf(flags.for);
    const source = requireSource(flags);
    const by = personsName(source.root);
    const reason = flags.reason?.replace(/\s+/g, ' ').trim();
    const text = Object.entries({ by, reason, until: wanted })
      .map(([name, value]) => (value ? `${name}: ${value}\n` : ''))
      .join('');
    const { file, isTeams, emptyBecause } = throwSwitch(source.folder, text, flags.team === true);
    const until = emptyBecause ? undefined : wanted;
    await logSwitch(source, 'switch-off', { note: reason, until });

    const shown = relativeTo(source.root, file) ?? file;
    const notReached = source.scope === 'project' ? otherCheckouts(source.root) : [];
    if (flags.json) printJson({ off: true, file: shown, by, reason, until, notReached });
    else print(`Hooks are off ${until ? `until ${until}` : 'until you run `preflight on`'} (${plain(shown)}).`);
    if (source.scope === 'project' && !flags.json) {
      const others = notReached.map((folder) => `\n  ${plain(folder)}`).join('');
      print(
        `That reaches this checkout (${plain(source.root)}) and the agents started in it${others && ', but not the other worktrees:'}${others || '.'}`,
      );
    }
    if (flags.team && !flags.json) print('Commit and push that file to switch them off for everyone.');
    if (emptyBecause)
      printError(`The switch is an empty file (${emptyBecause}), so it says neither who nor why, and has no end.`);
    if (isTeams && !flags.team)
      printError("The state folder can't be written, so this is the team's switch. Don't commit it.");
    return 0;
  },
});
