import { anchorPath } from '../../catalog/paths.js';
import { commandForms, type Form } from '../../catalog/programs/spelling.js';
import { listed } from '../../catalog/programs/tables.js';
import type { Action, ReadAction } from '../../gates/engine/actions.js';
import { GIT_HARMLESS, HARMLESS } from './programs/harmless.js';

// Loading the parser and the tables costs more than the rest of a passing call. Many lines, such as
// `git status && npm test 2>&1 | tail -20`, need neither. A property test holds both ways to the same actions.

const MAX_LENGTH = 1000;
const TOKEN =
  / *(?:(&&|\|\||[;|])|(?:2>&1|2?> ?\/dev\/null)(?![^ ;|])|((?:[\w@%+=:,./^-]~?|'[^'\0]*'|"[^"$`\\\0]*")+)(?![^ ;|&]))/y;

const unquote = (word: string): string =>
  word.includes("'") || word.includes('"') ? word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2') : word;

/** The words of each command, if the line has no expansion, no group and no redirect to a file. */
function splitCommands(line: string): string[][] | undefined {
  const commands: string[][] = [[]];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < line.length;) {
    const token = TOKEN.exec(line);
    if (!token) return undefined;
    if (token[1]) commands.push([]);
    else if (token[2]) commands.at(-1)?.push(unquote(token[2]));
  }
  return commands;
}

function touchesNoFile({ program, args }: Form, isFirst: boolean): boolean {
  if (program === 'git') return listed(GIT_HARMLESS, args[0] ?? '') && !args.some((arg) => arg.startsWith('--output'));
  if (listed('grep rg', program)) return !args.some((arg) => /^(-\w*e|--regexp=)?(\^|\$|\.\*)?$/.test(arg));
  if (listed('head tail', program))
    return args.every((arg, at) => (args[at - 1] === '-n' ? /^\d+$/ : /^-(n\d*|\d+)$/).test(arg));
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

/** The actions of a line that touches no file, or only reads one. Undefined if it takes the whole analysis to tell. */
export function plainActions(line: string, cwd: string): Action[] | undefined {
  const actions: Action[] = [];
  const commands = line.length > MAX_LENGTH ? undefined : splitCommands(line.trimEnd());
  for (const [index, words] of commands?.entries() ?? []) {
    const forms = commandForms(words);
    const usual = forms.at(-1);
    if (!usual || !/^\w+$/.test(words[0] ?? '')) return undefined;
    for (const { program, args } of forms) actions.push({ kind: 'run', program, args });
    const read = commands?.length === 1 && !line.includes('>') && plainRead(words, cwd);
    if (read) actions.push(read);
    else if (runsPackageTask(usual)) actions.push({ kind: 'unknown', cause: 'program', detail: usual.program });
    else if (!touchesNoFile(usual, index === 0)) return undefined;
  }
  return commands && actions;
}
