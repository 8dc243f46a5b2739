import { unknownProgram, type Handler, type Invocation } from '../invocation.js';
import { isKnown } from '../values.js';
import { filesNamed } from './formatters.js';
import { parseOptions } from './options.js';
import { listed, lookUp } from './tables.js';

interface Codemod {
  /** Options or subcommands that make it write. Without this, it writes unless told not to. */
  writes?: string;
  /** Options that take a value. */
  valued?: string;
  /** Options whose value is a path to change. */
  paths?: string;
  /** Operands before the paths, such as a pattern and its replacement. */
  skip?: number;
}

const ONLY_SHOWS = '--dry --dry-run --dryrun --check --diff --help -h --stdin --stdout';
/** By custom, these make any program change the files that it is given. */
const EDITS = '--in-place --inplace --update-all --apply';
const FORMATS = '--write --fix --autofix';
/** By custom, the value of such an option is a file that is only read. */
const NAMES_INPUT = /^-[ct]$|^--[\w-]*(config|rule|ignore|exclude|transform|schema|project|file|from)[\w-]*$/;

/** Programs that rewrite code by a pattern. Given no path, they take the current folder. */
const CODEMODS: Record<string, Codemod> = {
  'ast-grep sg': {
    writes: '-U --update-all -i --interactive',
    valued: '-p --pattern -r --rewrite --rule -l --lang -c --config --globs --selector --inline-rules',
  },
  comby: {
    writes: '--in-place --i --review',
    valued: '--matcher --m --f --rule --config --templates',
    paths: '--d --directory',
    skip: 2,
  },
  fastmod: { valued: '-e --extensions -g --glob --iglob', paths: '-d --dir', skip: 2 },
  'jscodeshift codemod': {
    valued: '-t --transform --parser --extensions --ignore-pattern --ignore-config',
    paths: '--target',
  },
  'semgrep opengrep': { writes: '-a --autofix', valued: '-c -f --config -e --pattern -l --lang --replacement' },
  grit: { writes: 'apply --fix', skip: 2 },
  ruplacer: { writes: '--go', valued: '-t --type -T --type-not', skip: 2 },
  srgn: { writes: '-G --glob', paths: '-G --glob', skip: 2 },
  'ts-migrate': { skip: 1 },
  'ambr rpl replace-in-file': { skip: 2 },
  '2to3': { writes: '-w --write', valued: '-f --fix -x --nofix' },
  'pyupgrade rector': { valued: '-c --config' },
};

/** A word that names nothing on disk is a subcommand, a recipe or a pattern. */
const present = ({ scope }: Invocation, words: string[]): string[] =>
  filesNamed(
    scope,
    words.map((word) => word.replace(/\/\.\.\.$/, '')),
  ).filter((word) => scope.kindOf(word) || !isKnown(scope.path(word)));

export function codemodOf(program: string): Handler | undefined {
  const codemod = lookUp(CODEMODS, program.includes('codemod') ? 'codemod' : program);
  if (!codemod) return undefined;
  const { writes, valued = '', paths = '', skip = 0 } = codemod;
  return (call) => {
    // Comby gives long options one dash.
    const args = program === 'comby' ? call.args.map((arg) => arg.replace(/^-(?=[a-z])/, '--')) : call.args;
    const options = parseOptions(args, `${valued} ${paths}`);
    const isAsked = !writes || options.has(writes) || listed(writes, options.operands[0] ?? '');
    const isDry = options.has(ONLY_SHOWS) || (program === 'jscodeshift' && options.has('-d'));
    if (!isAsked || isDry) return;
    const files = present(call, [...options.operands.slice(skip), ...options.values(paths)]);
    for (const file of files.length > 0 ? files : ['.']) call.scope.write(file);
    unknownProgram(call);
  };
}

/** For a program that no table lists: the files that it is told to change in place. */
export function recordEditsInPlace(call: Invocation): void {
  const { args, scope } = call;
  const has = (names: string): boolean => args.some((arg) => listed(names, arg.replace(/^-(?=in-?place$)/, '--')));
  if (!has(`${EDITS} ${FORMATS}`) || has(ONLY_SHOWS)) return;
  const operands = args.filter((arg, at) => arg[0] !== '-' && !NAMES_INPUT.test(args[at - 1] ?? ''));
  for (const file of present(call, operands.filter(isKnown))) scope.write(file, { formatter: !has(EDITS) });
}
