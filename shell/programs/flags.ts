import type { Options } from './options.js';
import { listed, lookUp, usualSpelling } from './tables.js';

// How the flags of a command are read when it is compared with a rule. Keys are a program, or `program:subcommand`.
/** Options whose value could be taken for a flag or a subcommand. */
const VALUED: Record<string, string> = {
  'git:commit git:tag git:merge git:stash git:notes':
    '-m --message -F --file -C -c --author --date -t --trailer -S? -u?',
  'git:push': '-o --push-option --repo',
  'git:clean': '-e --exclude',
  rsync: '-e -f',
  make: '-C -f -I -o -W',
  'git:checkout git:switch': '-b -B -c -C',
  'svn hg': '-m --message -F --file',
  'docker:compose': '-p --project-name --profile',
  gh: '-t --title -b --body -m -R --repo',
};

const FLAG_ALIASES: Record<string, string> = {
  'rm cp': '-r=-R,--recursive -f=--force',
  'chmod chown': '-R=--recursive',
  sed: '-i=--in-place',
  'git:commit': '-n=--no-verify -a=--all -m=--message -s=--signoff',
  'git:add': '-A=--all -f=--force -u=--update',
  'git:push git:branch git:tag git:clean git:checkout git:switch git:rm': '-f=--force -d=--delete',
  'git:rebase': '-i=--interactive',
  pip: '-U=--upgrade -e=--editable -r=--requirement',
  'npm pnpm yarn bun': '-g=--global -D=--save-dev,--dev -f=--force',
  'docker podman kubectl': '-f=--force -a=--all',
};

/** For others, such as `du` and `psql`, `-h` means something else. */
const SHORT_HELP = 'git svn hg pip uv npm pnpm yarn bun cargo gh kubectl terraform poetry';

/** For others, such as `git commit`, `-n` means something else. */
const SHORT_DRY_RUN = 'git:clean git:push git:add git:rm git:mv git:prune rsync make';

function entryFor(table: Record<string, string>, program: string, args: string[]): string | undefined {
  return lookUp(table, `${program}:${args[0]}`) ?? lookUp(table, program);
}

export const valuedOptions = (program: string, args: string[]): string => entryFor(VALUED, program, args) ?? '';

export const asksForHelp = (program: string, args: string[], options: Options): boolean =>
  options.has(listed(SHORT_HELP, program) && args.includes('-h') ? '--help -h' : '--help') ||
  (listed('terraform tofu go', program) && args.includes('-help'));

/** Whether the command only says what it would do. A script may well ignore the flag. */
export function isDryRun(program: string, args: string[], { flags }: Options): boolean {
  if (/\.\w+$/.test(program) || (listed('npm pnpm yarn bun', program) && args[0] === 'run')) return false;
  const short = listed(SHORT_DRY_RUN, program) || listed(SHORT_DRY_RUN, `${program}:${args[0]}`);
  const last = flags.findLast(({ name }) => /^--(no-)?dry-?run$/.test(name) || (short && name === '-n'));
  const value = last?.value ?? (last && args[args.indexOf(last.name) + 1]);
  return last !== undefined && !last.name.startsWith('--no-') && !listed('false none no 0', value ?? '');
}

/**
 * A push once for each refspec, and each of those in every spelling: `HEAD:main` is also `main`.
 * Any other command is one part with one spelling.
 */
export function partsOf(
  program: string,
  args: string[],
  { operands, has }: Options,
  branch: string = '',
): string[][][] {
  if (program !== 'git' || args[0] !== 'push') return [[args]];
  const specs = has('--all --branches --mirror') ? ['*'] : operands.slice(2);
  const rest = args.filter((arg, at) => !specs.includes(arg) || at <= args.indexOf(operands[1] ?? '', 1));
  const parts = specs.map((spec) => {
    const target = spec.replace(/^(.*:|\+)/s, '').replace(/^(refs\/)?(heads|tags)\//, '');
    const flags = [...(spec[0] === '+' ? ['-f'] : []), ...(/^\+?:./.test(spec) ? ['-d'] : [])];
    return [spec, target === '*' ? branch : target].map((name) => [...rest, name, ...flags]);
  });
  return parts.length > 0 ? parts : [[args]];
}

/** Each flag in its usual spelling. */
export function flagsOf(program: string, args: string[], options: Options): string[] {
  const aliases = entryFor(FLAG_ALIASES, program, args);
  const flags = options.flags.map(({ name }) => usualSpelling(aliases, name));
  if (program !== 'git') return flags;
  // Git has other ways to force: a `+` before a refspec, and `-D` for `-d -f`.
  if (args[0] === 'push' && options.operands.some((operand) => operand[0] === '+')) flags.push('-f');
  return args[0] === 'branch' ? flags.flatMap((flag) => (flag === '-D' ? ['-d', '-f'] : [flag])) : flags;
}
