import { existsSync } from 'node:fs';
import type { Mode } from '../../../engine/contract/gate.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { missingPolicyText } from '../../../hosts/missing-policy.js';
import { activeSwitch, type OffSwitch } from '../../../state/off-switch.js';
import { waitingBackups } from '../disable/backups.js';
import { gateIds } from '../../project/gate-settings.js';
import { thrownSwitches } from '../../project/host-switches.js';
import { launcherFault } from '../../project/launcher-fault.js';
import { hostSetups, isRegistered, shownPath, type HostSetup } from '../../project/registrations.js';
import { lastFired } from './activity.js';
import { liveSessions, type LiveSession } from './sessions.js';

export interface HostStatus {
  host: string;
  file: string;
  state: 'registered' | 'disabled' | 'broken' | 'not registered';
  lastFired: string | null;
}

export interface GateStatus {
  gate: string;
  mode: Mode;
  /** `mode` is set where the override changes it. */
  overrides: { paths: string[]; mode: Mode | undefined }[];
}

export interface Status {
  root: string;
  config: string;
  problems: string[];
  /** Null while the hooks are on. Without `file`, it is the environment variable. */
  switch: OffSwitch | null;
  maxDeny: number;
  paths: string[];
  hosts: HostStatus[];
  gates: GateStatus[];
  since: string;
  sessions: LiveSession[];
  moreSessions: number;
}

function stateOf(policy: Policy, setup: HostSetup): HostStatus['state'] {
  if (setup.fault) return 'broken';
  if (isRegistered(setup)) return 'registered';
  return waitingBackups(policy, setup.host).length > 0 ? 'disabled' : 'not registered';
}

function gateStatus(policy: Policy, gate: string): GateStatus {
  const overrides = policy.overrides
    .all()
    .flatMap(({ paths, gates: { [gate]: override } }) =>
      override ? [{ paths: paths.patterns, mode: override.mode ?? override.alone?.mode }] : [],
    );
  return { gate, mode: policy.gates[gate]?.mode ?? 'off', overrides };
}

function configProblem(policy: Policy): string | undefined {
  if (!existsSync(policy.configFile)) return missingPolicyText(policy);
  const meanwhile = policy.neverValid ? 'Writes are denied' : 'The last valid policy applies';
  return policy.fault && `${policy.fault}\n${meanwhile} meanwhile.`;
}

export async function gatherStatus(policy: Policy, since: number): Promise<Status> {
  const setups = hostSetups(policy);
  const fired = lastFired(
    policy,
    setups.filter(isRegistered).map(({ host }) => host),
  );
  const launcher = setups.some(isRegistered) ? launcherFault(policy) : undefined;
  const off = activeSwitch(policy.folder);
  return {
    root: policy.root,
    config: shownPath(policy, policy.configFile),
    problems: [
      launcher ? `${launcher.message} ${launcher.fix}` : [],
      configProblem(policy) ?? [],
      policy.warnings,
      policy.plugins.flatMap(({ fault }) => fault ?? []),
      setups.flatMap(({ file, fault }) => (fault ? `${file}${fault}.` : [])),
      setups.filter(isRegistered).flatMap(({ host }) => thrownSwitches(policy, host)),
    ].flat(),
    switch: off ? { ...off, file: off.file && shownPath(policy, off.file) } : null,
    maxDeny: policy.maxDeny,
    paths: policy.paths.patterns,
    hosts: setups.map((setup) => ({
      host: setup.host,
      file: setup.file,
      state: stateOf(policy, setup),
      lastFired: fired.get(setup.host) ?? null,
    })),
    gates: gateIds(policy).map((gate) => gateStatus(policy, gate)),
    since: new Date(since).toISOString(),
    ...(await liveSessions(policy, since)),
  };
}
