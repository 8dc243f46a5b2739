import type { HostName } from '../../hosts/index.js';
import { resolvePath } from '../../base/paths.js';
import { MIB, readText } from '../../base/text.js';
import type { Action } from '../../engine/contract/actions.js';
import type { GateResult } from '../../engine/contract/decision.js';
import type { Policy } from '../../engine/policy/policy.js';
import { activeSwitch } from '../../state/off-switch.js';
import { defineCommand, JSON_FLAG, UsageError } from '../command.js';
import type { Exchange } from '../../hosts/play/player.js';
import { asProbe, whyUnjudged } from '../project/probe-session.js';
import type { Request } from '../../hosts/play/requests.js';
import { requirePolicy, USER_FLAG, workingFolder } from '../project/project.js';
import {
  commandFor,
  hookBeforeTools,
  hostSetups,
  hostsNamed,
  shownPath,
  type HostHook,
} from '../project/registrations.js';
import { table } from '../output/table.js';
import { paint, plain, plainLines, print, printJson } from '../output/terminal.js';

const STYLES = {
  pass: 'dim',
  advise: 'yellow',
  rewrite: 'cyan',
  warn: 'yellow',
  released: 'yellow',
  deny: 'red',
} as const;

function requestOf(kind: string, target: string, content: string | undefined): Request {
  if (!['read', 'write', 'shell'].includes(kind)) throw new UsageError(`KIND is read, write or shell, not "${kind}".`);
  if (target.trim() === '') throw new UsageError(`Give the ${kind === 'shell' ? 'command' : 'path'} to probe.`);
  if (content !== undefined && kind !== 'write') throw new UsageError('--content goes with write only.');
  if (kind === 'shell') return { kind, command: target };
  const path = resolvePath(workingFolder(), target);
  return kind === 'read'
    ? { kind, path }
    : { kind: 'write', path, content: content ?? readText(path, MIB).text ?? '\n' };
}

function hookToProbe(policy: Policy, hostFlag: string | undefined): HostHook {
  const setups = hostSetups(policy, hostsNamed(hostFlag));
  if (hostFlag !== undefined && setups.length > 1) throw new UsageError('--host takes one host here.');
  const hook = setups.map(hookBeforeTools).find(Boolean);
  if (hook) return hook;
  const broken = setups.find(({ fault }) => fault);
  if (broken) throw new Error(`${broken.file}${broken.fault}.`);
  throw new Error(`No hook is registered${hostFlag ? ` for ${hostFlag}` : ''}. See ${commandFor(policy, 'doctor')}.`);
}

function describe(action: Action, policy: Policy): string {
  if (action.kind === 'run')
    return `run ${[action.program, ...action.args.map((word) => word ?? '<known at run time>')].join(' ')}`;
  if (action.kind === 'unknown') return `unknown (${action.cause}): ${action.detail}`;
  const path = shownPath(policy, action.path);
  if (action.kind === 'write') return `${action.change} ${path}${action.recursive ? ' and all under it' : ''}`;
  if (!action.range) return `read ${path}`;
  const { from, to = 'end' } = action.range;
  return `read ${path}, ${from < 0 ? `the last ${-from} lines` : `lines ${from}-${to}`}`;
}

function gateTable(gates: GateResult[]): string {
  const rows = gates.map(({ gate, decision, reason = '' }) => [
    gate,
    { text: decision, style: STYLES[decision] },
    reason,
  ]);
  return rows.length > 0
    ? table([{ title: 'gate' }, { title: 'verdict' }, { title: 'reason' }], rows, '  ')
    : '  none is on';
}

function printExchange({ trace, denial, advice, notice, stdout = '' }: Exchange, host: HostName, policy: Policy): void {
  const section = (title: string, body: string | undefined): void =>
    void (body && print(`${paint('bold', title)}\n${body}\n`));
  const quoted = (text: string | undefined): string | undefined => text && plainLines(text, '  ');
  section(
    'Actions seen',
    trace && (trace.actions.map((action) => `  ${plain(describe(action, policy))}`).join('\n') || '  none'),
  );
  section('Gates', trace && gateTable(trace.decision.gates));
  // Some hosts get their advice only after the tool, so it isn't in this reply.
  const lateAdvice = trace?.decision.gates.flatMap(({ message }) => message ?? []).join('\n\n');
  section('The agent is told', quoted(denial ?? advice ?? lateAdvice));
  section('The person is told', quoted(notice));
  section(`Reply to ${host}`, quoted(stdout.trim()));
}

export default defineCommand({
  summary: 'Send a read, write or shell request to the registered hook, as a new agent. Nothing is written or run.',
  operands: ['KIND', 'TARGET'],
  flags: {
    host: { value: 'HOST', help: "use this host's hook and format (default: the first that is registered)" },
    content: { value: 'TEXT', help: 'what a write would put in the file (default: what it holds now)' },
    expect: { value: 'pass|deny', help: 'exit 1 unless this is the verdict' },
    ...USER_FLAG,
    ...JSON_FLAG,
  },
  async run(flags, [kind = '', target = '']) {
    const request = requestOf(kind, target, flags.content);
    if (![undefined, 'pass', 'deny'].includes(flags.expect))
      throw new UsageError(`--expect takes pass or deny, not "${flags.expect}".`);
    const policy = await requirePolicy(flags);
    const hook = hookToProbe(policy, flags.host);
    const exchange = await asProbe(policy, { ...hook, cwd: workingFolder() }, (player) => player.ask(request));
    const unjudged = activeSwitch(policy.folder) ? 'HOOKS_OFF is on.' : whyUnjudged(exchange);
    const verdict = unjudged ? 'unjudged' : exchange.denial ? 'deny' : 'pass';
    const isUnexpected = flags.expect !== undefined && flags.expect !== verdict;

    if (flags.json) {
      const { trace, denial, advice, notice, stdout = '' } = exchange;
      const gates = (trace?.decision.gates ?? []).map(({ gate, decision, reason, message }) => ({
        gate,
        decision,
        reason,
        message,
      }));
      const seen = { actions: trace?.actions ?? [], gates };
      printJson({ ...hook, verdict, unjudged, ...seen, denial, advice, notice, reply: JSON.parse(stdout) as unknown });
    } else {
      printExchange(exchange, hook.host, policy);
      if (unjudged) print(`${paint('yellow', 'Not judged.')} ${plain(unjudged)}`);
      else
        print(
          `${exchange.denial ? paint('red', 'Denied.') : paint('green', 'Passes.')}${isUnexpected ? ` Expected: ${flags.expect}.` : ''}`,
        );
    }
    return unjudged || isUnexpected ? 1 : 0;
  },
});
