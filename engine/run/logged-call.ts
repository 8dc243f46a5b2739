import { statOf } from '../../base/paths.js';
import { clip, KIB } from '../../base/text.js';
import { MAX_LOGGED_ACTIONS, MAX_LOGGED_WORDS, type LoggedAction } from '../../state/audit-record.js';
import type { AuditEntry } from '../../state/audit-writer.js';
import type { PlacedAction } from '../contract/actions.js';
import { findSecrets, type Secret } from './find-secrets.js';
import { Secrets } from './mask-secrets.js';
import type { PolicyRun } from './policy-run.js';

const MAX_COMMAND_LENGTH = 2000;
const MAX_ARGUMENT_LENGTH = 120;
const MAX_LOGGED_RANGES = 20;
// Text is masked before it is cut to length, or the start of a secret could stay.
const MAX_MASKED_LENGTH = 8192;
const MAX_SEARCHED_LENGTH = 256 * KIB;
const MAX_UNLOGGED_SECRETS = 500;

function wordsOf(action: PlacedAction): string[] {
  if (action.kind === 'unknown') return [action.detail];
  const words = action.kind === 'run' ? [action.program, ...action.args.slice(0, MAX_LOGGED_WORDS - 1)] : [];
  return words.map((word) => word?.slice(0, MAX_MASKED_LENGTH) ?? '');
}

/** The words as a shell would need them, so that one with spaces is still one value. */
const lineOf = (words: string[]): string =>
  words.map((word) => (/^[\w=:/@.,+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');

/** Text that the log leaves out is mostly source code, where `token: string` is no secret. */
const countsUnlogged = ({ value, variable }: Secret, command: string): boolean =>
  (value.length >= 6 && /\d/.test(value)) ||
  (variable !== undefined &&
    (/^[A-Z_\d]+$/.test(variable) || ['$', '${', '$env:'].some((sign) => command.includes(sign + variable))));

function loggedAction(action: PlacedAction, secrets: Secrets, isBefore: boolean): LoggedAction {
  if (action.kind === 'unknown')
    return { kind: 'unknown', cause: action.cause, detail: clip(secrets.hide(action.detail), MAX_ARGUMENT_LENGTH) };
  if (action.kind === 'run') {
    const [program = '', ...args] = secrets
      .hideInWords(wordsOf(action))
      .map((word) => clip(word.includes('\n') ? `${word.slice(0, word.indexOf('\n'))}...` : word, MAX_ARGUMENT_LENGTH));
    return { ...action, program, args: args.map((word, index) => (action.args[index] === null ? null : word)) };
  }
  const path = secrets.hide(action.file ?? action.path);
  if (action.kind === 'read')
    return {
      kind: 'read',
      path,
      via: action.via,
      range: action.range,
      rangeHidden: action.rangeHidden,
      uncertain: action.uncertain,
      found: action.found?.slice(0, MAX_LOGGED_RANGES),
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

/** What gates add to a record may repeat words of the call. A reason that is a plain code holds none. */
function remarksWithout(
  secrets: Secrets,
  { reason, findings, changed, claims, hints }: AuditEntry,
): Partial<AuditEntry> {
  const hide = (text: string): string => secrets.hide(text);
  const hideUnlessCode = (text: string): string => (/^[a-z-]+$/.test(text) ? text : hide(text));
  return {
    reason: reason && hideUnlessCode(reason),
    findings: findings?.map((each) => ({ ...each, reason: hideUnlessCode(each.reason) })),
    changed: changed?.map(hide),
    claims: claims?.map((each) => ({
      ...each,
      target: each.target && hide(each.target),
      reason: each.reason && hide(each.reason),
    })),
    hints: hints?.map((each) => ({ ...each, file: hide(each.file), name: hide(each.name) })),
  };
}

/** Adds the call to its entries as the log may hold it: of bounded size, with no file contents and no secrets. */
export function withLoggedCall({ event, actions, policy }: PolicyRun, entries: AuditEntry[]): AuditEntry[] {
  const { command: whole = '', phase } = event;
  const head = whole.length > MAX_MASKED_LENGTH ? whole.slice(0, MAX_MASKED_LENGTH).replace(/\S{1,200}$/, '') : whole;
  const call = whole ? policy.builtIns.withoutFileText(head, actions) : { command: '', actions };
  const kept = call.actions.slice(0, MAX_LOGGED_ACTIONS);

  const secrets = new Secrets();
  secrets.add(findSecrets(call.command));
  for (const words of kept.map(wordsOf)) secrets.add(findSecrets(lineOf(words)));
  if (call.command !== whole)
    secrets.add(
      findSecrets(whole.slice(0, MAX_SEARCHED_LENGTH))
        .slice(0, MAX_UNLOGGED_SECRETS)
        .filter((secret) => countsUnlogged(secret, whole)),
    );
  const fields = {
    command: event.command && secrets.hide(call.command).slice(0, MAX_COMMAND_LENGTH),
    actions: kept.map((action) => loggedAction(action, secrets, phase === 'before')),
    truncated: whole.length > MAX_COMMAND_LENGTH || actions.length > MAX_LOGGED_ACTIONS || undefined,
  };
  return entries.map((entry) => ({ ...entry, ...fields, ...remarksWithout(secrets, entry) }));
}
