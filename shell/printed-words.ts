import type { Action, RunAction } from '../engine/contract/actions.js';
import { listed } from './programs/tables.js';
import { CHECKERS } from './programs/text-programs.js';

/** Whatever these print, it is no file's text. What a package manager launches is a run of its own. */
const QUIET =
  'ls dir tree find fd cd pushd popd pwd echo printf true false test [ set export sleep date wc du stat file which type basename dirname ' +
  `realpath md5sum sha256sum shasum cmp mkdir touch chmod rm rmdir cp mv ln tee apply_patch preflight npm npx pnpm yarn ${CHECKERS}`;
const GIT_PRINTERS = 'show diff blame annotate grep cat-file stash';
const SEARCHERS = 'grep egrep fgrep rg ag';
const ONLY_COUNTS = /^(-[a-zA-Z]*[clLq][a-zA-Z]*|--(count|quiet|files|name-)[\w-]*)$/;

export interface PrintedWords {
  /** Operands of programs that do little but print lines, so that even a short line is taken for theirs. */
  printed: string[];
  /** Words that other programs were given. */
  named: string[];
  /** Where the line goes, relative to its start or to one another. */
  folders: string[];
}

function mayPrintFiles({ program, args }: RunAction): boolean {
  const hasFlag = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg ?? ''));
  const searches = listed(SEARCHERS, program) || (program === 'git' && args[0] === 'grep');
  if (searches) return !hasFlag(ONLY_COUNTS);
  if (program === 'git' && args[0] === 'log') return hasFlag(/^(-[pu]$|-L|--patch)/);
  if (program === 'git') return listed(GIT_PRINTERS, args[0] ?? '') && !hasFlag(/^--(name-|numstat)/);
  // At the end of a pipe, these only pass on what another program printed.
  if (listed('head tail cat nl sort uniq', program)) return args.some((arg) => !/^[-+\d]/.test(arg ?? ''));
  return program === 'sed' ? !hasFlag(/^-i|^--in-place/) : !listed(QUIET, program);
}

/** The words of a command line that may name a file whose lines it printed. Undefined if it prints no file. */
export function printedWords(command: string, actions: Action[]): PrintedWords | undefined {
  const runs = actions.filter((action) => action.kind === 'run');
  const printers = runs.filter(mayPrintFiles);
  const redirects = command.includes('<')
    ? [...command.matchAll(/(?<!<)< *["']?([\w./@-]+)/g)].map(([, file]) => file ?? '')
    : [];
  if (printers.length === 0 && redirects.length === 0) return undefined;
  // Git names a file as REV:PATH.
  const operands = (some: RunAction[]): string[] =>
    some.flatMap(({ program, args }) =>
      args.flatMap((arg) => (!arg || arg[0] === '-' ? [] : program === 'git' ? arg.replace(/^.*:/, '') : arg)),
    );
  const isPrinter = ({ program }: RunAction): boolean => listed(`${SEARCHERS} git sed awk cat head tail nl`, program);
  const hasCode = actions.some((action) => action.kind === 'unknown' && action.cause === 'interpreter');
  const quoted = hasCode ? (command.match(/(?<=["'])[\w./@-]+\.\w+(?=\\?["'])/g) ?? []) : [];
  return {
    printed: [...operands(printers.filter(isPrinter)), ...redirects],
    named: [...operands(printers.filter((run) => !isPrinter(run))), ...quoted],
    folders: [
      ...operands(runs.filter(({ program }) => listed('cd pushd Set-Location', program))),
      ...(command.match(/(?<=\bgit -C ["']?)[^\s"']+/g) ?? []),
    ],
  };
}
