import { parseOptions, type Options } from '../../shell/programs/options.js';
import { commandForms } from '../../shell/programs/spelling.js';
import { listed, lookUp, usualSpelling } from '../../shell/programs/tables.js';
import type { RunAction } from '../../engine/contract/actions.js';

// Keys are a program, or `program:subcommand`.

/** Options whose value could be taken for a flag or a subcommand. */
const VALUED: Record<string, string> = {
  'git:commit git:tag git:merge git:stash git:notes':
    '-m --message -F --file -C -c --author --date -t --trailer -S? -u?',
  'git:push': '-o --push-option --repo',
  'git:clean': '-e --exclude',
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

/** `maybe`: a word known only at run time stands where the subcommand does. */
export type Match = 'yes' | 'no' | 'maybe';

const UNKNOWN = '\0';

function entryFor(table: Record<string, string>, program: string, args: string[]): string | undefined {
  return lookUp(table, `${program}:${args[0]}`) ?? lookUp(table, program);
}

function flagsOf(program: string, args: string[], options: Options): string[] {
  const aliases = entryFor(FLAG_ALIASES, program, args);
  const flags = options.flags.map(({ name }) => usualSpelling(aliases, name));
  if (program !== 'git') return flags;
  // Git has other ways to force: a `+` before a refspec, and `-D` for `-d -f`.
  if (args[0] === 'push' && options.operands.some((operand) => operand[0] === '+')) flags.push('-f');
  return args[0] === 'branch' ? flags.flatMap((flag) => (flag === '-D' ? ['-d', '-f'] : [flag])) : flags;
}

/** Whether the arguments start with `words`. A word after an option may be that option's value, and so is passed over. */
function startsWith(args: string[], words: string[], valued: string): Match {
  let matched = 0;
  for (const [at, arg] of args.entries()) {
    const previous = args[at - 1] ?? '';
    if (matched === words.length) break;
    if (arg[0] === '-' || listed(valued, previous)) continue;
    if (arg === words[matched] || arg === `./${words[matched]}`) matched++;
    else if (previous[0] !== '-' || previous === '-' || previous.includes('=')) return arg === UNKNOWN ? 'maybe' : 'no';
  }
  return matched === words.length ? 'yes' : 'no';
}

/** A rule's leading words are the subcommand. Its flags, and any words after them, may come in any order. */
export function matchRule(rule: string, run: RunAction): Match {
  const wanted = commandForms(
    rule
      .trim()
      .split(/\s+/)
      .map((word) => (word[0] === '"' || word[0] === "'" ? word.replace(/^(["'])(.*)\1$/, '$2') : word)),
  ).at(-1);
  const program = run.program.toLowerCase();
  if (wanted?.program.toLowerCase() !== program) return 'no';
  const args = run.args.map((arg) => arg ?? UNKNOWN);
  const valued = entryFor(VALUED, program, args) ?? '';
  const given = parseOptions(args, valued);
  if (given.has(listed(SHORT_HELP, program) && args.includes('-h') ? '--help -h' : '--help')) return 'no';
  if (listed('terraform tofu go', program) && args.includes('-help')) return 'no';
  const firstFlag = wanted.args.findIndex((word) => word[0] === '-');
  const words = firstFlag < 0 ? wanted.args : wanted.args.slice(0, firstFlag);
  const start = startsWith(args, words, valued);
  if (start !== 'yes' || firstFlag < 0) return start;
  // A long option with one dash, such as find's `-delete`, is no cluster of letters.
  const isWhole = (word: string): boolean => word === '--' || /^-[a-z][\w-]{4,}/i.test(word);
  const rest = wanted.args.slice(firstFlag);
  const asked = parseOptions(
    rest.filter((word) => !isWhole(word)),
    valued,
  );
  const [flags, values] = [
    flagsOf(program, args, given),
    [...given.operands, ...given.flags.map(({ value }) => value)],
  ];
  const holds =
    rest.filter(isWhole).every((word) => args.some((arg) => arg.toLowerCase() === word.toLowerCase())) &&
    flagsOf(program, wanted.args, asked).every((flag) => flags.includes(flag)) &&
    [...asked.operands, ...asked.flags.flatMap(({ value }) => value ?? [])].every((word) => values.includes(word));
  return holds ? 'yes' : 'no';
}
