import { statOf } from '../../base/paths.js';
import { clip } from '../../base/text.js';
import { MAX_LOGGED_ACTIONS, MAX_LOGGED_WORDS, type AuditRecord, type LoggedAction } from '../../state/audit-record.js';
import type { PlacedAction } from '../contract/actions.js';
import { maskSecrets } from './mask-secrets.js';
import type { PolicyRun } from './policy-run.js';

const MAX_COMMAND_LENGTH = 2000;
const MAX_ARGUMENT_LENGTH = 120;

function loggedArguments(args: (string | null)[]): (string | null)[] {
  const kept = args
    .slice(0, MAX_LOGGED_WORDS)
    .map((word) => word && clip(word.replace(/\n[^]*/, '...'), MAX_ARGUMENT_LENGTH));
  // A secret may be told only by the words before it.
  const line = kept.join(' ');
  const masked = maskSecrets(line);
  return masked === line ? kept : kept.map((word) => (word && !masked.includes(word) ? '***' : word));
}

function loggedAction(action: PlacedAction, isBefore: boolean): LoggedAction {
  if (action.kind === 'unknown')
    return { kind: 'unknown', cause: action.cause, detail: maskSecrets(clip(action.detail, MAX_ARGUMENT_LENGTH)) };
  if (action.kind === 'run') return { ...action, args: loggedArguments([action.program, ...action.args]).slice(1) };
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
export function loggedCall({
  event,
  actions,
  policy,
}: PolicyRun): Pick<AuditRecord, 'command' | 'actions' | 'truncated'> {
  const { command, phase } = event;
  const call = command
    ? policy.builtIns.withoutFileText(command.slice(0, MAX_COMMAND_LENGTH), actions)
    : { command, actions };
  return {
    command: call.command && maskSecrets(call.command),
    actions: call.actions.slice(0, MAX_LOGGED_ACTIONS).map((action) => loggedAction(action, phase === 'before')),
    truncated: (command?.length ?? 0) > MAX_COMMAND_LENGTH || actions.length > MAX_LOGGED_ACTIONS || undefined,
  };
}
