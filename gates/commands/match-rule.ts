import { asksForHelp, flagsOf, isDryRun, partsOf, valuedOptions } from '../../shell/programs/flags.js';
import { parseOptions, type Options } from '../../shell/programs/options.js';
import { commandForms, type Form } from '../../shell/programs/spelling.js';
import { listed } from '../../shell/programs/tables.js';
import type { RunAction } from '../../engine/contract/actions.js';

/** `maybe`: a word known only at run time stands where the subcommand does. */
export type Match = 'yes' | 'no' | 'maybe';

const UNKNOWN = '\0';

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

const formOf = (rule: string): Form | undefined =>
  commandForms(
    rule
      .trim()
      .split(/\s+/)
      .map((word) => (word[0] === '"' || word[0] === "'" ? word.replace(/^(["'])(.*)\1$/, '$2') : word)),
  ).at(-1);

/** A rule's leading words are the subcommand. Its flags, and any words after them, may come in any order. */
function matchArguments(wanted: Form, program: string, args: string[]): Match {
  const valued = valuedOptions(program, args);
  const given = parseOptions(args, valued);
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

/** A word after `--` is a path, whatever it is called, so it can't make a command the excepted one. */
function isExcepted(except: string[], words: string[]): boolean {
  const { program = '', args = [] } = commandForms(words).at(-1) ?? {};
  return except.map(formOf).some((form) => {
    const judged = args.includes('--') && !form?.args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    return form?.program.toLowerCase() === program && matchArguments(form, program, judged) === 'yes';
  });
}

/** Whether the rule forbids any of these runs. Asking for help, a dry run and the forms in `except` are no hit. */
export function matchRule(rule: string, runs: RunAction | RunAction[], except: string[] = []): Match {
  const wanted = formOf(rule);
  const program = wanted?.program.toLowerCase();
  if (!wanted || !program) return 'no';
  const optionsOf = (args: string[]): Options => parseOptions(args, valuedOptions(program, args));
  const asked = optionsOf(wanted.args);
  const matches = [runs].flat().flatMap((run) => {
    if (run.program.toLowerCase() !== program) return [];
    const args = run.args.map((arg) => arg ?? UNKNOWN);
    const given = optionsOf(args);
    if (asksForHelp(program, args, given) || (isDryRun(program, args, given) && !isDryRun(program, wanted.args, asked)))
      return [];
    return partsOf(program, args, given, asked.operands[2])
      .filter((spellings) => !spellings.some((words) => isExcepted(except, [program, ...words])))
      .flatMap((spellings) => [args, ...spellings].map((words) => matchArguments(wanted, program, words)));
  });
  return matches.includes('yes') ? 'yes' : matches.includes('maybe') ? 'maybe' : 'no';
}
