import { errorText } from '../../base/text.js';
import type { PolicySource } from '../../engine/policy/policy.js';
import { rewriteFile } from '../../state/lock.lazy.js';
import { defineCommand, JSON_FLAG } from '../command.js';
import { markRestored, readBackup, waitingBackups, type Backup } from './disable/backups.js';
import { withOurEntries } from './disable/entries.js';
import { HOSTS_FLAG } from '../arguments/flag-values.js';
import { requireSource, USER_FLAG } from '../project/project.js';
import { commandFor, hostSetups, hostsNamed, type HostSetup } from '../project/registrations.js';
import { logSwitch } from '../project/switch-log.js';
import { plain, print, printJson } from '../output/terminal.js';

const WORDING = {
  exact: 'is again as it was',
  merged: 'has our entries again, beside the changes made since',
  unchanged: 'already has our entries',
};

interface Job {
  setup: HostSetup;
  backup: Backup;
  /** The backup's file, and any older ones that it supersedes. */
  paths: string[];
}

/** Throws if the host's file or its backup can't be used, before any file is touched. */
function jobsFor(source: PolicySource, setup: HostSetup): Job[] {
  const paths = waitingBackups(source, setup.host);
  const newest = paths.at(-1);
  if (!newest) return [];
  const backup = readBackup(source, newest);
  let { fault } = setup;
  try {
    withOurEntries(setup.text, backup);
  } catch (error) {
    fault ??= `, ${errorText(error)}`;
  }
  if (fault) throw new Error(`Nothing was changed: ${setup.file}${fault}. Repair it and run restore again.`);
  return [{ setup, backup, paths }];
}

async function restoreHost({ setup, backup, paths }: Job): Promise<keyof typeof WORDING> {
  let how: keyof typeof WORDING = 'unchanged';
  await rewriteFile(setup.path, (current) => {
    const result = withOurEntries(current, backup);
    how = result.how;
    return result.text;
  });
  markRestored(paths);
  return how;
}

export default defineCommand({
  summary: 'Bring back the hook entries that `disable` took out, keeping what others changed since.',
  flags: { ...HOSTS_FLAG, ...USER_FLAG, ...JSON_FLAG },
  async run(flags) {
    const hosts = hostsNamed(flags.host);
    const source = requireSource(flags);
    const jobs = hostSetups(source, hosts).flatMap((setup) => jobsFor(source, setup));

    const restored: { host: string; file: string; how: string }[] = [];
    try {
      for (const job of jobs) {
        const how = await restoreHost(job);
        restored.push({ host: job.setup.host, file: job.setup.file, how });
        if (!flags.json) print(`${plain(job.setup.file)} ${WORDING[how]}.`);
      }
    } finally {
      const changed = restored.map(({ host }) => host);
      if (changed.length > 0) await logSwitch(source, 'hooks-restored', { note: `restored for ${changed.join(', ')}` });
    }

    if (flags.json) printJson({ restored });
    else if (jobs.length > 0) print('Restart agents that are running, so that they load the hooks.');
    else print(`There is no backup to restore. To register the hooks afresh: ${commandFor(source, 'init')}`);
    return jobs.length > 0 ? 0 : 1;
  },
});
