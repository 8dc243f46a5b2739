import { parseArgs } from 'node:util';
import { nearNames } from '../base/near-names.js';
import { errorText } from '../base/text.js';
import manifest from '../package.json' with { type: 'json' };
import { UsageError, type Command, type ExitCode, type FlagValues } from './command.js';
import { commands } from './command-list.js';
import { print, printError } from './output/terminal.js';

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

async function overview(): Promise<string> {
  const rows: [string, string][] = [];
  for (const [name, load] of Object.entries(commands)) rows.push([name, (await load()).default.summary]);
  return `Usage: preflight COMMAND [options]\n\n${columns(rows)}\n\nEach has --help. Exit status: 0 fine, 1 findings, 2 wrong use.`;
}

function commandHelp(name: string, { summary, operands = [], flags }: Command): string {
  const rows = Object.entries(flags).map(([flag, { value, help }]): [string, string] => [
    `--${flag}${value ? ` ${value}` : ''}`,
    help,
  ]);
  return `Usage: preflight ${[name, ...operands].join(' ')} [options]\n\n${summary}\n\n${columns([...rows, ['--help', 'show this text']])}`;
}

async function runCommand(name: string, command: Command, args: string[]): Promise<ExitCode> {
  const options = Object.fromEntries(
    Object.entries(command.flags).map(([flag, { value }]) => [flag, { type: value ? 'string' : 'boolean' } as const]),
  );
  const { values, tokens } = parseArgs({
    args,
    allowPositionals: true,
    tokens: true,
    options: { ...options, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) {
    print(commandHelp(name, command));
    return 0;
  }
  // parseArgs would keep the last value alone, and say nothing.
  const given = tokens.flatMap((token) =>
    token.kind === 'option' && command.flags[token.name]?.value && !command.flags[token.name]?.many ? token.name : [],
  );
  const repeated = given.find((flag, index) => given.indexOf(flag) < index);
  if (repeated) throw new UsageError(`--${repeated} is given twice. Give it once, with commas if it takes a list.`);
  const [positionals, lists]: [string[], Record<string, string[]>] = [[], {}];
  let words = positionals;
  for (const token of tokens) {
    const isList = token.kind === 'option' && command.flags[token.name]?.many;
    if (token.kind !== 'positional') words = isList ? (lists[token.name] ??= []) : positionals;
    if (token.kind === 'positional' || isList) words.push(token.value ?? '');
  }
  const operands = command.operands ?? [];
  const missing = operands.slice(positionals.length).find((operand) => !operand.startsWith('['));
  if (missing) throw new UsageError(`${missing} is missing. See preflight ${name} --help.`);
  if (positionals.length > operands.length)
    throw new UsageError(`"${positionals[operands.length]}" was not expected. See preflight ${name} --help.`);
  return command.run({ ...values, ...lists } as FlagValues<Command['flags']>, positionals);
}

async function dispatch([name, ...args]: string[]): Promise<ExitCode> {
  if (name === '--version' || name === '-v') {
    print(manifest.version);
    return 0;
  }
  if (name === undefined || ['--help', '-h', 'help'].includes(name)) {
    print(await overview());
    return name ? 0 : 2;
  }
  const load = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (load) return runCommand(name, (await load()).default, args);
  const [near] = nearNames(name, Object.keys(commands));
  throw new UsageError(`There is no command "${name}". ${near ? `Did you mean "${near}"?` : 'See preflight --help.'}`);
}

export async function main(args: string[]): Promise<void> {
  // `preflight log | head` closes the pipe early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  try {
    process.exitCode = await dispatch(args);
  } catch (error) {
    printError(`preflight: ${errorText(error)}`);
    const wrongUse =
      error instanceof UsageError || String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS');
    process.exitCode = wrongUse ? 2 : 1;
  }
}
