import { parseOptions } from './options.js';
import { programName, PYTHON_OPTIONS } from './spelling.js';
import { recordInlineCode } from '../inline/sinks.js';
import type { Language } from '../inline/source.js';
import type { Handler, Invocation, Programs } from '../invocation.js';
import { streamText } from '../streams.js';
import { HOLE, type Outcome } from '../values.js';
import { formatSubcommand, formatterOf } from './formatters.js';
import { editInPlace } from './stream-editors.js';

interface Interpreter {
  language: Language;
  /** Options whose value is code. */
  code: string;
  /** Other options that take a value. */
  valued: string;
  /** Options with which no code runs. */
  idle: string;
}

function interpret(call: Invocation, { language, code, valued, idle }: Interpreter): Outcome | void {
  const { scope, program } = call;
  const options = parseOptions(call.args, `${code} ${valued}`, true);
  const inline = options.has(code);
  const args = [...options.operands];
  if (options.has(idle) && !inline && (args.length === 0 || options.has('-c --check -l'))) return;
  if (options.has('--test --run')) return scope.effects.unknown('program', program);
  if (language === 'python' && options.has('-m'))
    return scope.effects.unknown('script', `python -m ${options.value('-m')}`);
  const file = inline ? '-' : (args.shift() ?? '-');
  if (programName(file) === 'preflight') return call.run([file, ...args]);
  // `node node_modules/prettier/bin/prettier.cjs` is the formatter itself.
  const installed = /(?:^|\/)node_modules\/(?:\.bin\/([\w-]+)$|([\w-]+)\/bin\/)/.exec(file);
  const tool = installed?.[1] ?? installed?.[2] ?? '';
  if (formatterOf(tool)) return call.run([tool, ...args]);
  const source = inline ? options.values(code).join('\n') : streamText(scope, call.input(file));
  scope.effects.unknown(file === '-' ? 'interpreter' : 'script', file === '-' ? program : file);
  if (valued.includes('-i?') && options.has('-i')) editInPlace(call, args, options.value('-i'));
  // A line filter is mostly regular expressions, whose text would pass for code.
  if (valued.includes('-i?') && options.has('-p')) return;
  // For `node -e`, process.argv has no entry for the script.
  if (source !== HOLE)
    recordInlineCode(
      call,
      source,
      language,
      language === 'javascript' && !inline ? [HOLE, file, ...args] : [file, ...args],
    );
}

const node: Handler = (call) => {
  const args = call.args
    .map((arg) => (arg === '-pe' ? '-p' : arg))
    .filter((arg, at, all) => arg !== '-p' || all[at + 1] !== '-e');
  const valued = '-r --require --import --loader --input-type --env-file -C --conditions --tsconfig';
  return interpret(
    { ...call, args },
    { language: 'javascript', code: '-e --eval -p --print', valued, idle: '-v -h -c --check' },
  );
};

export const INTERPRETERS: Programs = {
  python: (call) => interpret(call, { language: 'python', code: '-c', valued: PYTHON_OPTIONS, idle: '-V -h' }),
  'node tsx ts-node zx': node,
  deno: (call) => {
    const [subcommand, ...rest] = call.args;
    const operands = rest.filter((arg) => arg[0] !== '-' || arg === '-');
    return subcommand === 'eval' || subcommand === 'run'
      ? node({ ...call, args: subcommand === 'eval' ? ['-e', ...operands] : operands })
      : formatSubcommand(call);
  },
  perl: (call) =>
    interpret(call, { language: 'perl', code: '-e -E', valued: '-i? -I -M? -m? -F? -C? -x?', idle: '-v -c' }),
  ruby: (call) => interpret(call, { language: 'ruby', code: '-e', valued: '-i? -I -r -C -F? -E', idle: '-v -c' }),
  php: (call) => interpret(call, { language: 'php', code: '-r', valued: '-d', idle: '-v -l' }),
  'lua Rscript osascript tclsh expect': ({ program, scope }) => scope.effects.unknown('interpreter', program),
};
