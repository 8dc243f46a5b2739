import { errorText } from '../../../base/text.js';
import type { PolicySource } from '../../../engine/policy/policy.js';
import { rewriteFile } from '../../../state/lock.lazy.js';
import { defineCommand, JSON_FLAG, type ExitCode } from '../../command.js';
import { saveBackup, waitingBackups } from './backups.js';
import { withoutOurEntries } from './entries.js';
import { HOSTS_FLAG } from '../../arguments/flag-values.js';
import { requireSource, USER_FLAG } from '../../project/project.js';
import {
  commandFor,
  hostSetups,
  hostsNamed,
  isRegistered,
  shownPath,
  type HostSetup,
} from '../../project/registrations.js';
import { logSwitch } from '../../project/switch-log.js';
import { plain, print, printJson } from '../../output/terminal.js';

/** Returns the backup's path, or undefined if someone else has just taken the entries out. */
async function disableHost(source: PolicySource, { host, path }: HostSetup): Promise<string | undefined> {
  let backup: string | undefined;
  await rewriteFile(path, (before = '') => {
    const after = withoutOurEntries(before);
    if (after === before) return undefined;
    backup = saveBackup(source, path, { host, before, after });
    return after;
  });
  return backup;
}

export default defineCommand({
  summary: "Back up the hosts' files, and take our hook entries out of them. `restore` undoes it.",
  flags: { ...HOSTS_FLAG, ...USER_FLAG, ...JSON_FLAG },
  async run(flags): Promise<ExitCode> {
    const hosts = hostsNamed(flags.host);
    const source = requireSource(flags);
    const setups = hostSetups(source, hosts);
    const broken = setups.find(({ fault }) => fault);
    if (broken) {
      const ways = `Repair it, name the other hosts with --host, or stop every gate with ${commandFor(source, 'off')}.`;
      throw new Error(`Nothing was changed: ${broken.file}${broken.fault}. ${ways}`);
    }

    const disabled: { host: string; file: string; backup: string }[] = [];
    try {
      for (const setup of setups.filter(isRegistered)) {
        const backup = await disableHost(source, setup).catch((cause) => {
          const way = `${commandFor(source, 'off')} stops every gate without it.`;
          throw new Error(`${setup.file} could not be backed up and changed (${errorText(cause)}). ${way}`, { cause });
        });
        if (!backup) continue;
        disabled.push({ host: setup.host, file: setup.file, backup: shownPath(source, backup) });
        if (!flags.json) print(`Took our entries out of ${plain(setup.file)}.`);
      }
    } finally {
      const changed = disabled.map(({ host }) => host);
      if (changed.length > 0) await logSwitch(source, 'hooks-disabled', { note: `disabled for ${changed.join(', ')}` });
    }

    const restorable = hosts.filter((host) => waitingBackups(source, host).length > 0);
    if (flags.json) printJson({ disabled, restorable });
    else {
      print(
        disabled.length > 0
          ? 'Agents that are running may keep their hooks until they restart.'
          : 'No hooks of ours are registered.',
      );
      if (restorable.length > 0)
        print(
          `To bring them back from ${plain(shownPath(source, source.folder))}/state/backups: ${commandFor(source, 'restore')}`,
        );
    }
    return 0;
  },
});
