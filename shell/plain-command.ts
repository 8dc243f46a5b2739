import { anchorPath, resolvePath, statOf } from '../base/paths.js';
import { commandForms, type Form } from './programs/spelling.js';
import { listed } from './programs/tables.js';
import type { Action, ReadAction, RunAction, WriteAction } from '../engine/contract/actions.js';
import { splitCommands, type PlainCommand } from './plain-words.js';
import { GIT_HARMLESS, HARMLESS } from './programs/harmless.js';
import { CARRIERS, CHECKERS } from './programs/text-programs.js';

// Loading the parser and the tables costs more than the rest of a passing call. Many lines, such as
// `git status && npm test 2>&1 | tail -20`, need neither. A property test holds both ways to the same actions.

function touchesNoFile({ program, args }: Form, isFirst: boolean): boolean {
  if (program === 'git') return listed(GIT_HARMLESS, args[0] ?? '') && !args.some((arg) => arg.startsWith('--output'));
  if (listed('grep rg', program)) return !args.some((arg) => /^(-\w*e|--regexp=)?(\^|\$|\.\*)?$/.test(arg));
  if (listed('head tail', program))
    return args.every((arg, at) => (args[at - 1] === '-n' ? /^\d+$/ : /^-(n\d*|\d+)$/).test(arg));
  // In PowerShell and cmd, this prints a file.
  if (program === 'type') return process.platform !== 'win32';
  return listed(HARMLESS, program) || listed('ls pwd echo which true', program) || (program === 'cd' && isFirst);
}

const runsPackageTask = ({ program, args: [subcommand = ''] }: Form): boolean =>
  listed('npm pnpm yarn', program) && listed('test run install ci add build lint typecheck', subcommand);

/** `cat FILE` and `sed -n 1,200p FILE`, which is how an agent without a read tool reads. */
function plainRead(words: string[], cwd: string): ReadAction | undefined {
  const [, from, to, file] =
    /^(?:cat|sed\0-n\0([1-9]\d*),([1-9]\d*)p)\0((?!\/dev\/)[\w./][^\0]*)$/.exec(words.join('\0')) ?? [];
  if (file === undefined) return undefined;
  const range = from ? { from: Number(from), to: Math.max(Number(from), Number(to)) } : undefined;
  return { kind: 'read', path: anchorPath(cwd, file), via: 'shell', ...(range && { range }) };
}

/** The checker in `npx vitest run`, `pnpm exec jest` or `pnpm tsc`. */
function launchedChecker({ program, args }: Form): Form | undefined {
  const isManager = listed('pnpm yarn', program);
  const words =
    program === 'npx' || (isManager && args[0] === 'tsc') ? args : isManager && args[0] === 'exec' ? args.slice(1) : [];
  const [name = '', ...rest] = words;
  return listed(CHECKERS, name) && rest[0] !== '--' ? { program: name, args: rest } : undefined;
}

/** What a command does apart from its redirects, if that involves no file. */
function effectsOf(form: Form, isFirst: boolean): Action[] | undefined {
  const launched = launchedChecker(form);
  const { program, args } = launched ?? form;
  const runs: Action[] = launched ? [{ kind: 'run', program, args }] : [];
  if (program === 'tsc' && args.includes('--noEmit')) return runs;
  if (runsPackageTask(form) || (listed(CHECKERS, program) && !listed('--help --version', args[0] ?? '')))
    return [...runs, { kind: 'unknown', cause: 'program', detail: program }];
  return touchesNoFile(form, isFirst) ? [] : undefined;
}

/** Output saved in an ordinary file. Gates must see the text where it is known, which here is so only for `echo`. */
function plainWrite({ program, args }: Form, { redirects }: PlainCommand, cwd: string): WriteAction | undefined {
  const [only, another] = redirects;
  if (!only || another || listed('cd pwd true head tail', program)) return undefined;
  const path = anchorPath(cwd, only.target);
  if (/^\/(dev|proc)\/|\/nul$|[./]$/i.test(path) || statOf(path)?.isDirectory()) return undefined;
  const write: WriteAction = { kind: 'write', path, change: 'write' };
  if (program !== 'echo') return write;
  return only.operator === '>' && !args[0]?.startsWith('-') ? { ...write, content: `${args.join(' ')}\n` } : undefined;
}

/** The folder after a `cd` that surely succeeds. */
function folderAfter({ words: [, target = '', another], next = '' }: PlainCommand, cwd: string): string | undefined {
  if (another !== undefined || !listed('&& ;', next) || target === '' || '-~'.includes(target[0] ?? ''))
    return undefined;
  const folder = resolvePath(cwd, target);
  return statOf(folder)?.isDirectory() ? folder : undefined;
}

/** The actions of a line that reads or writes one file at most. Undefined if it takes the whole analysis to tell. */
export function plainActions(line: string, start: string): Action[] | undefined {
  const commands = splitCommands(line.trimEnd());
  if (!commands) return undefined;
  const cd = commands[0]?.words[0] === 'cd' ? commands[0] : undefined;
  const cwd = (): string | undefined => (cd ? folderAfter(cd, start) : start);
  const actions: Action[] = [];
  for (const command of commands) {
    const { words, redirects } = command;
    const forms = commandForms(words);
    const usual = forms.at(-1);
    if (!usual || !/^\w+$/.test(words[0] ?? '')) return undefined;
    const runs = forms.map(({ program, args }): RunAction => ({ kind: 'run', program, args }));
    const effects = effectsOf(usual, command === cd);
    const saves = redirects.some(({ target }) => target !== '/dev/null');
    actions.push(...runs, ...(effects ?? []));
    if (effects && !saves) continue;
    const folder = cwd();
    if (!folder || actions.some(({ kind }) => kind === 'write')) return undefined;
    const isAlone = commands.length === (cd ? 2 : 1) && redirects.length === 0;
    const access = effects ? plainWrite(usual, command, folder) : isAlone && plainRead(words, folder);
    if (!access) return undefined;
    for (const run of runs) if (listed(CARRIERS, run.program)) run.carrier = true;
    actions.push(access);
  }
  return actions;
}
