import type { PlacedAction } from '../engine/contract/actions.js';
import { TEXT_PROGRAMS } from './programs/text-programs.js';

const LEFT_OUT = '[text]';

// An escaped character, which opens no string, or strings that adjoin, as in 'it'\''s'.
const STRINGS = /\\[^]|(?<!<<-? *)(?:(?:'[^']*(?:'|$)|"(?:[^"\\]|\\[^])*(?:"|$))(?:\\['"])*)+/g;

const isWrite = (action: PlacedAction): boolean =>
  action.kind === 'write' || (action.kind === 'unknown' && action.cause === 'target');

// What is piped into these is a patch or a password.
const takesText = (action: PlacedAction): boolean =>
  action.kind === 'run' && action.args.some((word) => /^(apply|--password-stdin|--with-token)$/.test(word ?? ''));

const writesText = (actions: PlacedAction[]): boolean =>
  actions.some((action) => isWrite(action) || takesText(action)) &&
  actions.some((action) => action.kind === 'run' && TEXT_PROGRAMS.test(action.program));

function commandWithoutText(command: string, actions: PlacedAction[]): string {
  const heredoc = /(?<!<)<<-? *['"\\\w][^\n]*(?=\n)/.exec(command);
  let line = heredoc ? `${command.slice(0, heredoc.index + heredoc[0].length)} ${LEFT_OUT}` : command;
  const isUnparsed = actions.some((action) => action.kind === 'unknown' && action.cause === 'syntax');
  if (writesText(actions) || (isUnparsed && line.includes('>')) || (line.includes('<<<') && actions.some(isWrite))) {
    line = line
      .replace(STRINGS, (part) => (part.startsWith('\\') ? part : LEFT_OUT))
      .replace(/((?:\b(?:echo|printf)|<<<) )(?:\\[^]|[^>|;&\n\\])*(?:\\[^]|[^>|;&\s\\])/g, `$1${LEFT_OUT}`)
      .replace(/(?<=\s)s([/#,@:])(?:\\[^]|[^\s\\])*\1\w*/g, LEFT_OUT);
  }
  return line;
}

/** The log holds no file contents, so heredoc bodies go, and so does text that the line writes. */
export function withoutFileText(
  command: string,
  actions: PlacedAction[],
): { command: string; actions: PlacedAction[] } {
  const withoutText = (action: PlacedAction): PlacedAction =>
    action.kind === 'run' && TEXT_PROGRAMS.test(action.program) ? { ...action, args: [null] } : action;
  return {
    command: commandWithoutText(command, actions),
    actions: writesText(actions) ? actions.map(withoutText) : actions,
  };
}
