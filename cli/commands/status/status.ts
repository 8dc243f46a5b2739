import { existsSync } from 'node:fs';
import type { PolicySource } from '../../../engine/policy/policy.js';
import { expiryOf, type OffSwitch } from '../../../state/off-switch.js';
import { defineCommand, JSON_FLAG, type ExitCode } from '../../command.js';
import { formatDuration } from '../../arguments/duration.js';
import { parseSince } from '../log/filter.js';
import { counted, listed, localMinute, shortSession } from '../../output/format.js';
import { launcherFault } from '../../project/launcher-fault.js';
import { requirePolicy, USER_FLAG } from '../../project/project.js';
import { commandFor } from '../../project/registrations.js';
import { gatherStatus, type GateStatus, type HostStatus, type Status } from './gather.js';
import type { GateProgress, LiveSession } from './sessions.js';
import { table, type Cell } from '../../output/table.js';
import { paint, plain, plainLines, print, printJson } from '../../output/terminal.js';

const DEFAULT_SINCE = '2h';
const HOST_STYLES = { registered: 'green', disabled: 'yellow', broken: 'red', 'not registered': 'dim' } as const;
const MODE_STYLES = { deny: 'green', warn: 'yellow', off: 'dim' } as const;

const ago = (time: string): string => `${formatDuration(Math.max(0, Date.now() - Date.parse(time)))} ago`;

function untilText(until: string | undefined, source: PolicySource): string {
  if (until === undefined) return `someone runs ${commandFor(source, 'on')}`;
  const end = expiryOf(until);
  return end === undefined
    ? `"${until}" is no time, so it never ends by itself`
    : `${localMinute(end)} (in ${formatDuration(end - Date.now())})`;
}

function switchText({ file, by, reason, until, fault }: OffSwitch, source: PolicySource): string {
  if (!file)
    return `${paint('red', 'Hooks are off')} for agents started from this environment, where HOOKS_OFF is set.`;
  const details = [
    `file:  ${file}`,
    `by:    ${by ?? 'not said'}`,
    `why:   ${reason ?? 'not said'}`,
    `until: ${untilText(until, source)}`,
    ...(fault ? [`The file ${fault}, so an "until" in it is not seen. Save it as UTF-8.`] : []),
  ];
  return [paint('red', 'Hooks are off.'), ...details.map((line) => `  ${plain(line)}`)].join('\n');
}

function headline(status: Status, source: PolicySource): string {
  if (status.switch) return switchText(status.switch, source);
  if (!existsSync(source.configFile)) return paint('red', 'Hooks have no policy.');
  const any = (wanted: HostStatus['state']): boolean => status.hosts.some(({ state }) => state === wanted);
  if (any('registered'))
    return launcherFault(source) ? paint('red', 'Hooks have no working launcher.') : paint('green', 'Hooks are on.');
  return paint(
    'red',
    any('disabled')
      ? `Hooks are disabled. ${commandFor(source, 'restore')} brings them back.`
      : `No host is registered. Run ${commandFor(source, 'init')}.`,
  );
}

const hostRow = ({ host, state, file, lastFired }: HostStatus): Cell[] => [
  host,
  { text: state, style: HOST_STYLES[state] },
  lastFired ? `${localMinute(lastFired)} (${ago(lastFired)})` : state === 'registered' ? 'never' : '',
  state === 'not registered' ? '' : file,
];

const gateRow = ({ gate, mode, overrides }: GateStatus): Cell[] => [
  gate,
  { text: mode, style: MODE_STYLES[mode] },
  listed(overrides.map((override) => `${override.paths.join(' ')}: ${override.mode ?? 'other options'}`)),
];

function progressLine({ gate, waitsFor, denials, released }: GateProgress, maxDeny: number): string {
  if (released) return `${gate}: released after ${counted(denials, 'denial')}`;
  return `${gate}: ${[waitsFor && `must ${waitsFor}`, denials > 0 && `${denials} of ${maxDeny} denials`].filter(Boolean).join('; ')}`;
}

function sessionText(session: LiveSession, maxDeny: number): string {
  const title = `${shortSession(session)}  ${session.host}, ${ago(session.lastSeen)}, ${counted(session.calls, 'call')}, ${session.denied} denied`;
  const progress =
    session.gates.length > 0 ? session.gates.map((gate) => progressLine(gate, maxDeny)) : ['owes nothing'];
  if (session.cutShort > 0)
    progress.push(
      `the search for existing functions was cut short at ${counted(session.cutShort, 'call')}; \`preflight index\` speeds it up`,
    );
  return [`  ${plain(title)}`, ...progress.map((line) => `    ${plain(line)}`)].join('\n');
}

function printStatus(status: Status, source: PolicySource): void {
  const { sessions, maxDeny } = status;
  print(headline(status, source));
  print(plain(`Policy: ${status.config}, maxDeny ${maxDeny}, guarding ${status.paths.join(' ') || 'nothing'}`));
  for (const problem of status.problems) print(paint('yellow', plainLines(problem)));
  print(
    `\n${table([{ title: 'host' }, { title: 'state' }, { title: 'last fired' }, { title: 'file' }], status.hosts.map(hostRow))}`,
  );
  const hasOverrides = status.gates.some(({ overrides }) => overrides.length > 0);
  print(
    `\n${table([{ title: 'gate' }, { title: 'mode' }, ...(hasOverrides ? [{ title: 'overrides' }] : [])], status.gates.map(gateRow))}`,
  );
  print(
    `\n${sessions.length > 0 ? 'Sessions' : 'No session'} since ${localMinute(status.since)}${sessions.length > 0 ? ':' : '.'}`,
  );
  for (const session of sessions) print(sessionText(session, maxDeny));
  if (status.moreSessions > 0) print(`  and ${status.moreSessions} more`);
}

export default defineCommand({
  summary: "Show the switch, the hosts, the gates and each live session's progress.",
  flags: {
    since: {
      value: 'WHEN',
      help: `count sessions as live that were active in the last 30m, 1d, ... (default: ${DEFAULT_SINCE})`,
    },
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags): Promise<ExitCode> {
    const since = parseSince(flags.since ?? DEFAULT_SINCE) ?? 0;
    const policy = await requirePolicy(flags);
    const status = await gatherStatus(policy, since);
    if (flags.json) printJson(status);
    else printStatus(status, policy);
    return 0;
  },
});
