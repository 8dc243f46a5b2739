import { statOf } from '../../../base/paths.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { adapters } from '../../../hosts/index.js';
import { DAY_MS } from '../../../state/audit-reader/day-files.js';
import { formatDuration } from '../../arguments/duration.js';
import type { HostSetup } from '../../project/registrations.js';
import { lastFired } from '../status/activity.js';
import { finding, type Finding } from './finding.js';

const LONG_AGO_MS = 7 * DAY_MS;

/**
 * What suggests that the host should have fired by now. Its file's time stands for when it was registered, which in
 * a fresh clone is now. Even this is no failure: the person may simply not use that host.
 */
function evidenceAgainst({ path }: HostSetup, fired: Map<string, string>): string | undefined {
  const registeredAt = statOf(path)?.mtimeMs ?? Date.now();
  const others = [...fired].filter(([, time]) => Date.parse(time) > registeredAt).map(([host]) => host);
  if (others.length > 0) return `calls from ${others.join(', ')} have arrived since it was registered`;
  const age = Date.now() - registeredAt;
  return age > LONG_AGO_MS ? `it was registered ${formatDuration(age)} ago` : undefined;
}

export function* checkFiring(policy: Policy, registered: HostSetup[]): Generator<Finding> {
  const fired = lastFired(
    policy,
    registered.map(({ host }) => host),
  );
  const isProject = policy.scope === 'project';
  for (const setup of registered) {
    const { host } = setup;
    const { trustStep, distrustsPersonalHooks, subfolderLimit } = adapters[host];
    if (!fired.has(host)) {
      const evidence = evidenceAgainst(setup, fired);
      const fix = isProject || distrustsPersonalHooks ? trustStep : `Restart ${host}, and let it make one tool call.`;
      yield evidence
        ? finding(
            'warn',
            'never-fired',
            `The log has no call from ${host}, though ${evidence}. If you use it, it is skipping the hooks.`,
            fix,
          )
        : finding('note', 'never-fired', `${host} has not fired yet.`, fix);
    }
    if (isProject && subfolderLimit)
      yield finding('note', 'subfolder-limit', subfolderLimit, `Start ${host} in the project root.`);
  }
}
