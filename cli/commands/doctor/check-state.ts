import { existsSync, rmSync } from 'node:fs';
import { listFiles } from '../../../base/list-files.lazy.js';
import { relativeTo } from '../../../base/paths.js';
import { errorText } from '../../../base/text.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { auditFolder } from '../../../state/audit-record.js';
import { ensureIgnoredFolder, replaceFile } from '../../../state/files.js';
import { journalPath, sheetPath } from '../../../state/locations.js';
import { expiryOf, activeSwitch, readSwitch, switchFiles } from '../../../state/off-switch.js';
import { listed } from '../../output/format.js';
import { GIT_LIMIT_MS } from '../../project/project-files.js';
import { commandFor, shownPath } from '../../project/registrations.js';
import { finding, type Finding } from './finding.js';

export function* checkSwitch(policy: Policy): Generator<Finding> {
  const active = activeSwitch(policy.folder);
  if (active) {
    const details = [active.by && `by ${active.by}`, active.reason, active.until && `until ${active.until}`]
      .filter(Boolean)
      .join(', ');
    const cause = active.file ? `${shownPath(policy, active.file)} switches` : 'HOOKS_OFF in this environment switches';
    const fix = active.file ? `When the emergency is over, run ${commandFor(policy, 'on')}.` : 'Unset HOOKS_OFF.';
    yield finding('fail', 'switched-off', `${cause} every gate off${details && ` (${details})`}.`, fix);
  }
  for (const path of switchFiles(policy.folder).filter((file) => existsSync(file))) {
    const { until, fault } = readSwitch(path);
    if (fault) {
      const message = `${shownPath(policy, path)} ${fault}, so an "until" in it is not seen and the switch never ends.`;
      yield finding('fail', 'switch-unreadable', message, `Save it as UTF-8, or run ${commandFor(policy, 'on')}.`);
    }
    if (until === undefined) continue;
    const [file, end] = [shownPath(policy, path), expiryOf(until)];
    if (end === undefined) {
      const example = `${new Date().toISOString().slice(0, 10)}T18:00Z`;
      yield finding(
        'fail',
        'switch-bad-until',
        `"until: ${until}" in ${file} is no time, so the switch never ends.`,
        `Write it as "until: ${example}".`,
      );
    } else if (end <= Date.now()) {
      yield finding(
        'note',
        'switch-expired',
        `${file} expired at ${until} and has no effect.`,
        `Remove it with ${commandFor(policy, 'on')}.`,
      );
    }
  }
}

/** Really writes, since permissions alone say nothing of a full disk or a file in the folder's place. */
function writeProblem({ stateDir }: Policy): string | undefined {
  const id = `doctor-${process.pid}`;
  try {
    ensureIgnoredFolder(stateDir);
    for (const path of [sheetPath(stateDir, id), journalPath(stateDir, id), `${auditFolder(stateDir)}/${id}`]) {
      replaceFile(path, '\n');
      rmSync(path);
    }
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? errorText(error);
  }
}

export async function* checkState(policy: Policy): AsyncGenerator<Finding> {
  const problem = writeProblem(policy);
  if (problem) {
    const message = `${shownPath(policy, policy.stateDir)} can't be written (${problem}), so procedural gates only warn and the log misses calls.`;
    yield finding(
      'fail',
      'state-not-writable',
      message,
      'Make it a folder that you can write to, or point "stateDir" at one.',
    );
  }
  if (policy.scope === 'user') return;
  const inGit = await listFiles(policy.root, { which: 'tracked', timeoutMs: GIT_LIMIT_MS });
  for (const folder of new Set(
    [policy.stateDir, `${policy.folder}/state`].flatMap((path) => relativeTo(policy.root, path) ?? []),
  )) {
    const tracked = inGit.filter((file) => relativeTo(folder, file) && !/\/\.git(ignore|keep)$/.test(file));
    if (tracked.length === 0) continue;
    const message = `Git tracks state, so one person's sheets, log or switch reach everyone: ${listed(tracked)}.`;
    yield finding('fail', 'state-in-git', message, `Run \`git rm -r --cached ${folder}\` and commit.`);
  }
}
