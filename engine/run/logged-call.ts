import { statOf } from '../../base/paths.js';
import { clip } from '../../base/text.js';
import type { AuditRecord, LoggedAction } from '../../state/audit-record.js';
import type { PlacedAction } from '../contract/actions.js';
import type { GateEvent } from '../contract/event.js';
import { maskSecrets } from './mask-secrets.js';

const MAX_COMMAND_LENGTH = 2000;
const MAX_ACTIONS = 50;
const MAX_ARGUMENTS = 24;
const MAX_ARGUMENT_LENGTH = 120;
const LEFT_OUT = '[text]';

// In a call that writes, the arguments of these programs are a file's content, or a part of it.
const TEXT_PROGRAMS =
  /^(echo|printf|sed|perl|awk|python|node|ruby|php|deno|bun|apply_patch|(ba|z|da)?sh|eval|powershell|pwsh|(set|add)-content|out-file|new-item|write-output)$/i;

const isWrite = (action: PlacedAction): boolean =>
  action.kind === 'write' || (action.kind === 'unknown' && action.cause === 'target');

// What is piped into these is a patch or a password.
const takesText = (action: PlacedAction): boolean =>
  action.kind === 'run' && action.args.some((word) => /^(apply|--password-stdin|--with-token)$/.test(word ?? ''));

const writesText = (actions: PlacedAction[]): boolean =>
  actions.some((action) => isWrite(action) || takesText(action)) &&
  actions.some((action) => action.kind === 'run' && TEXT_PROGRAMS.test(action.program));

/** The log holds no file contents, so heredoc bodies go, and so does text that the line writes. */
function loggedCommand(command: string, actions: PlacedAction[]): string {
  const heredoc = /(?<!<)<<-? *['"\\\w][^\n]*(?=\n)/.exec(command);
  let line = heredoc ? `${command.slice(0, heredoc.index + heredoc[0].length)} ${LEFT_OUT}` : command;
  const isUnparsed = actions.some((action) => action.kind === 'unknown' && action.cause === 'syntax');
  if (writesText(actions) || (isUnparsed && line.includes('>')) || (line.includes('<<<') && actions.some(isWrite))) {
    line = line
      .replace(/(?<!<<-? *)(?:'[^']*(?:'|$)|"(?:[^"\\]|\\[^])*(?:"|$))/g, LEFT_OUT)
      .replace(/((?:\b(?:echo|printf)|<<<) )(?:\\[^]|[^>|;&\n\\])*(?:\\[^]|[^>|;&\s\\])/g, `$1${LEFT_OUT}`)
      .replace(/(?<=\s)s([/#,@:])(?:\\[^]|[^\s\\])*\1\w*/g, LEFT_OUT);
  }
  return maskSecrets(line);
}

function loggedArguments(args: (string | null)[]): (string | null)[] {
  const kept = args
    .slice(0, MAX_ARGUMENTS)
    .map((word) => word && clip(word.replace(/\n[^]*/, '...'), MAX_ARGUMENT_LENGTH));
  // A secret may be told only by the words before it.
  const line = kept.join(' ');
  const masked = maskSecrets(line);
  return masked === line ? kept : kept.map((word) => (word && !masked.includes(word) ? '***' : word));
}

function loggedAction(action: PlacedAction, isBefore: boolean, hidesText: boolean): LoggedAction {
  if (action.kind === 'unknown')
    return { kind: 'unknown', cause: action.cause, detail: maskSecrets(clip(action.detail, MAX_ARGUMENT_LENGTH)) };
  if (action.kind === 'run') {
    const args =
      hidesText && TEXT_PROGRAMS.test(action.program)
        ? [null]
        : loggedArguments([action.program, ...action.args]).slice(1);
    return { kind: 'run', program: action.program, args };
  }
  const path = action.file ?? action.path;
  if (action.kind === 'read')
    return {
      kind: 'read',
      path,
      via: action.via,
      range: action.range,
      rangeHidden: action.rangeHidden,
      uncertain: action.uncertain,
    };
  const created = (isBefore && !statOf(action.path)) || undefined;
  return {
    kind: 'write',
    path,
    change: action.change,
    recursive: action.recursive,
    formatter: action.formatter,
    created,
  };
}

/** A call as the log may hold it: of bounded size, with no file contents and no tokens. */
export function loggedCall(
  { command, phase }: GateEvent,
  actions: PlacedAction[],
): Pick<AuditRecord, 'command' | 'actions' | 'truncated'> {
  const hidesText = writesText(actions);
  return {
    command: command && loggedCommand(command.slice(0, MAX_COMMAND_LENGTH), actions),
    actions: actions.slice(0, MAX_ACTIONS).map((action) => loggedAction(action, phase === 'before', hidesText)),
    truncated: (command?.length ?? 0) > MAX_COMMAND_LENGTH || actions.length > MAX_ACTIONS || undefined,
  };
}
