import { parseOptions } from './options.js';
import { listed, lookUp } from './tables.js';
import { expandBraces } from '../bash/braces.js';
import { expandGlob } from '../globs.js';
import { unknownProgram, type Handler } from '../invocation.js';
import type { Scope } from '../scope.js';

interface Formatter {
  /** Options or subcommands that make it write. Without this, it writes unless told not to. */
  writes?: string;
  /** Options that stop it from writing. */
  checks?: string;
  /** Options that take a value. */
  valued?: string;
  subcommands?: string;
  /** Given no path, it takes the current folder rather than standard input. */
  here?: boolean;
}

const FORMATTERS: Record<string, Formatter> = {
  prettier: {
    writes: '--write -w',
    valued:
      '--config --ignore-path --parser --plugin --log-level --loglevel --print-width --tab-width --trailing-comma --end-of-line --cache-location',
  },
  'eslint oxlint stylelint standard xo markdownlint markdownlint-cli2': {
    writes: '--fix',
    valued:
      '-c --config --ext --rule --format -f --max-warnings --ignore-pattern --ignore-path --fix-type --cache-location --parser --plugin -o',
    here: true,
  },
  biome: {
    writes: '--write --fix --apply --apply-unsafe',
    subcommands: 'check format lint ci',
    valued: '--config-path --only --skip',
    here: true,
  },
  ruff: {
    writes: 'format --fix --fix-only',
    checks: '--check --diff',
    subcommands: 'check format',
    valued: '--config --select --ignore --extend-select --exclude --line-length --target-version --output-format',
    here: true,
  },
  dprint: { writes: 'fmt', subcommands: 'fmt check', valued: '-c --config', here: true },
  oxfmt: { checks: '--check --list-different', valued: '-c --config', here: true },
  'black isort rustfmt stylua': {
    checks: '--check --check-only --diff -c',
    valued: '-l --line-length -t --target-version --config --exclude --profile --edition --config-path',
  },
  'gofmt goimports gofumpt shfmt': { writes: '-w --write', valued: '-r -i -ln -local' },
  'clang-format autopep8 yapf autoflake': { writes: '-i --in-place', valued: '--style --max-line-length' },
  rubocop: { writes: '-a -A --autocorrect --autocorrect-all', valued: '-c --config --only --except', here: true },
};

/** Tools that format as one of many jobs. */
const FMT_SUBCOMMAND = 'cargo go deno terraform';

export const formatSubcommand: Handler = (call) => {
  const [subcommand, ...args] = call.args;
  if (subcommand !== 'fmt') return unknownProgram(call);
  const paths =
    call.program === 'cargo' ? [] : args.filter((arg) => arg[0] !== '-').map((arg) => arg.replace(/\/\.\.\.$/, ''));
  if (!args.some((arg) => /^--?(check|help|h)$/.test(arg)))
    for (const path of paths.length > 0 ? paths : ['.']) call.scope.write(path, { formatter: true });
};

export function formatterOf(program: string): Handler | undefined {
  const formatter = lookUp(FORMATTERS, program);
  if (!formatter) return listed(FMT_SUBCOMMAND, program) ? formatSubcommand : undefined;
  return ({ args, scope }) => {
    // Go and LLVM tools give long options one dash.
    const options = parseOptions(
      args.filter((arg) => !/^-[a-z-]{3,}=/.test(arg)),
      formatter.valued,
    );
    const paths = [...options.operands];
    const subcommand = listed(formatter.subcommands ?? '', paths[0] ?? '') ? paths.shift() : '';
    const asked = !formatter.writes || options.has(formatter.writes) || listed(formatter.writes, subcommand ?? '');
    if (!asked || options.has(`${formatter.checks ?? ''} --help`) || paths.includes('-')) return;
    for (const file of paths.length === 0 && formatter.here ? ['.'] : filesNamed(scope, paths))
      scope.write(file, { formatter: true });
  };
}

/** The files for a tool that expands quoted globs itself. */
export function filesNamed(scope: Scope, paths: string[]): string[] {
  const files = paths.flatMap((path) =>
    scope.kindOf(path) ? [path] : expandBraces(path).flatMap((pattern) => expandGlob(scope, pattern)),
  );
  const found = files.filter((file) => !file.includes('*'));
  return found.length > 0 ? found : files;
}
