import { ourHooks, type OurHook } from '../../../hosts/settings/hook-entries.js';
import { userSource } from '../../../engine/policy/source.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { TIMEOUT_SECONDS } from '../../../hosts/adapter.js';
import { adapters } from '../../../hosts/index.js';
import { fieldsOf } from '../../../hosts/payload.js';
import { registrationFor, settingsFiles } from '../../../hosts/settings/registration.js';
import { thrownSwitches } from '../../project/host-switches.js';
import { isFormerLine } from '../../../hosts/settings/hook-line.js';
import { waitingBackups } from '../disable/backups.js';
import { commandFor, hostSetups, isRegistered, shownPath, type HostSetup } from '../../project/registrations.js';
import { settingsAt } from '../../../hosts/settings/settings-file.js';
import { finding, type Finding } from './finding.js';

// A hook answers within this time, and a host that gives up sooner lets the call run.
const ANSWER_SECONDS = 5;

const matcherOf = ({ group, hook }: OurHook): string =>
  String(group?.matcher ?? hook.matcher ?? '').replace(/^\.?\*$/, '');
const timeoutOf = ({ hook }: OurHook): number => Number(hook.timeoutSec ?? hook.timeout ?? Infinity);

function* checkEntries(policy: Policy, { host, file, hooks }: HostSetup): Generator<Finding> {
  const reinit = `Run ${commandFor(policy, `init --host ${host}`)}.`;
  const wanted = ourHooks(registrationFor(host, policy));
  const eventsWhere = (isFaulty: (found: OurHook[], expected: OurHook) => boolean): string =>
    wanted
      .filter((expected) =>
        isFaulty(
          hooks.filter(({ event }) => event === expected.event),
          expected,
        ),
      )
      .map(({ event }) => event)
      .join(', ');

  const { optionalEvents = {} } = adapters[host];
  for (const loss of new Set(Object.values(optionalEvents))) {
    const absent = eventsWhere((found, { event }) => found.length === 0 && optionalEvents[event] === loss);
    if (absent)
      yield finding('note', 'events-optional', `${file} has no hook of ours for ${absent}, so ${loss}.`, reinit);
  }
  const missing = eventsWhere((found, { event }) => found.length === 0 && !optionalEvents[event]);
  if (missing) yield finding('fail', 'events-missing', `${file} has no hook of ours for ${missing}.`, reinit);
  const narrowed = eventsWhere(
    (found, expected) =>
      found.length > 0 && found.every((hook) => !['', matcherOf(expected)].includes(matcherOf(hook))),
  );
  if (narrowed)
    yield finding(
      'fail',
      'matcher-narrow',
      `${file} has a matcher on ${narrowed}, so some calls never reach the gates.`,
      reinit,
    );
  if (hooks.some(({ command }) => isFormerLine(host, command))) {
    const message = `${file} has the command of an earlier release, which fails if the launcher is missing, and may under another shell.`;
    yield finding('note', 'command-outdated', message, reinit);
  }
  const altered = eventsWhere((found, expected) =>
    found.some(({ command }) => command !== expected.command && !isFormerLine(host, command)),
  );
  if (altered)
    yield finding(
      'warn',
      'command-differs',
      `${file} runs another command on ${altered} than init would register.`,
      reinit,
    );
  // Going by the registration's own value leaves the unit to the host.
  const hurried = eventsWhere((found, expected) =>
    found.some((hook) => timeoutOf(hook) < (timeoutOf(expected) * ANSWER_SECONDS) / TIMEOUT_SECONDS),
  );
  if (hurried && wanted[0]) {
    const message = `${file} gives ${hurried} under ${ANSWER_SECONDS} seconds, so a slow check may be cut off.`;
    yield finding('warn', 'timeout-short', message, `Set the timeout to ${timeoutOf(wanted[0])}.`);
  }
}

function* checkDisabling(policy: Policy, { host }: HostSetup): Generator<Finding> {
  for (const message of thrownSwitches(policy, host))
    yield finding('fail', 'hooks-disabled', message, 'Remove that setting.');
  for (const path of settingsFiles(host, policy)) {
    const { fault } = settingsAt(path);
    const message = `${shownPath(policy, path)}${fault}. It may hold a setting that turns the hooks of ${host} off.`;
    if (fault) yield finding('note', 'settings-unreadable', message, 'Repair it, and run doctor again.');
  }
}

/** Personal hooks and a host's plugin apply a project's policy too. */
function hasOtherWayIn(policy: Policy, setups: HostSetup[]): boolean {
  const personal = policy.scope === 'project' ? userSource(policy.root) : undefined;
  const hasPlugin = (setup: HostSetup): boolean =>
    settingsFiles(setup.host, policy).some((path) =>
      adapters[setup.host].enablesPlugin?.(fieldsOf(settingsAt(path).value)),
    );
  return setups.some(hasPlugin) || (personal !== undefined && hostSetups(personal).some(isRegistered));
}

export function* checkHosts(policy: Policy, setups: HostSetup[]): Generator<Finding> {
  const isAnyRegistered = setups.some(isRegistered);
  const disabled = setups
    .filter((setup) => !isRegistered(setup) && waitingBackups(policy, setup.host).length > 0)
    .map(({ host }) => host);
  if (disabled.length > 0) {
    const message = `\`preflight disable\` took out the hooks of ${disabled.join(', ')}.`;
    yield finding(isAnyRegistered ? 'warn' : 'fail', 'host-disabled', message, `Run ${commandFor(policy, 'restore')}.`);
  } else if (!isAnyRegistered) {
    const fix = `Run ${commandFor(policy, 'init')}.`;
    yield hasOtherWayIn(policy, setups)
      ? finding(
          'warn',
          'no-host',
          "No host is registered here. Only personal hooks or the plugin apply this policy, and doctor doesn't play those.",
          fix,
        )
      : finding('fail', 'no-host', 'No host is registered, so no agent is checked.', fix);
  }
  for (const setup of setups) {
    if (setup.fault) {
      const level = setup.text === undefined || setup.text.includes('hook.cjs') ? 'fail' : 'warn';
      yield finding(
        level,
        'host-file-broken',
        `${setup.file}${setup.fault}.`,
        `Repair it. Until then ${setup.host} can't load hooks from it.`,
      );
    }
    if (!isRegistered(setup)) continue;
    yield* checkEntries(policy, setup);
    yield* checkDisabling(policy, setup);
  }
}
