import { parseOptions } from './options.js';
import { listed } from './tables.js';
import { inFolder, inputOf, unknownProgram, type Handler, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { altered, doubted, somePart, streamText } from '../streams.js';
import { HOLE, isKnown, OPAQUE, type Outcome } from '../values.js';

interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** Operands before the command, such as the duration of `timeout`. */
  skip?: number;
  /** Options that name the folder to run in. */
  folder?: string;
  /** Options whose value is a script to run. */
  script?: string;
  /** Options with which no command runs. */
  idle?: string;
}

/** A program that runs the rest of its arguments as a command, after any `NAME=value`. */
export const wrapper =
  ({ valued = '', skip = 0, folder = '', script = '', idle = '' }: Wrapper): Handler =>
  (call) => {
    const options = parseOptions(call.args, `${valued} ${folder} ${script}`, true);
    if (options.has(idle)) return;
    const scope = inFolder(call.scope, options.value(folder));
    const words = options.operands.slice(skip);
    while (/^(\w+=|--?$)/.test(words[0] ?? '')) {
      const [name = '', ...value] = words.shift()?.split('=') ?? [];
      scope.variables.set(name, [value.join('=')]);
    }
    const source = options.value(script) ?? (script && words[0] === '-c' ? words.splice(0, 2)[1] : undefined);
    if (source !== undefined) return call.script([source, ...words].join(' '), scope);
    return words.length > 0 ? call.run(words, scope) : undefined;
  };

/** Runs words as a command, or a single one that holds a whole line as a script. */
export const runLine = (call: Invocation, words: string[], scope: Scope = call.scope.fork()): Outcome | void =>
  words.length === 1 && /\s/.test(words[0] ?? '')
    ? call.script(words[0] ?? '', scope)
    : wrapper({})({ ...call, args: ['--', ...words], scope });

function xargs(call: Invocation): Outcome {
  const { scope } = call;
  const options = parseOptions(
    call.args,
    '-I -i? -J -n --max-args -L -P --max-procs -d --delimiter -s -E -a --arg-file',
    true,
  );
  const command = options.operands.length > 0 ? options.operands : ['echo'];
  const placeholder = options.has('-I -i -J --replace') ? options.value('-I -i -J --replace') || '{}' : undefined;
  const delimiter = options.value('-d --delimiter');
  const text =
    options.has('-a --arg-file') || (delimiter && !/^(\\n|\n)$/.test(delimiter)) ? HOLE : streamText(scope, call.stdin);
  const byLine = placeholder !== undefined || options.has('-0 --null -d --delimiter -L');
  const found = byLine
    ? text.split('\n').filter((line) => line !== '')
    : (text.match(/"[^"]*"|'[^']*'|\S+/g) ?? []).map((item) => item.replace(/^(["'])(.*)\1$/s, '$2'));
  const items = found.length > 0 ? found : [HOLE];
  const size = placeholder ? 1 : Math.max(1, Number(options.value('-n --max-args -L')) || items.length);
  const output = [];
  for (let at = 0; at < items.length; at += size) {
    const batch = items.slice(at, at + size);
    const line = options.has('-L') ? batch.flatMap((item) => item.split(/\s+/)) : batch;
    scope.effects.step();
    output.push(
      call.run(
        placeholder ? command.map((word) => word.replaceAll(placeholder, () => batch.join(''))) : [...command, ...line],
        scope.fork(),
        OPAQUE,
      ).output,
    );
  }
  return { output: isKnown(text) ? output.flat() : doubted(output.flat()) };
}

const givenScript: Handler = (call) => {
  const source = parseOptions(call.args, '-c --command --run').value('-c --command --run');
  return source === undefined
    ? call.scope.effects.unknown('script', call.program)
    : call.script(source, call.scope.fork());
};

const HYPERFINE_SCRIPTS = '-s --setup -p --prepare -c --cleanup --conclude';

export const WRAPPERS: Programs = {
  env: (call) => wrapper({ valued: '-u --unset', folder: '-C --chdir', script: '-S --split-string' })(call),
  'sudo doas': (call) =>
    wrapper({
      valued: '-u --user -g --group -h --host -p --prompt -C -r -t -T -U',
      folder: '-D --chdir',
      idle: '-l -v',
    })(call),
  'timeout gtimeout': (call) => wrapper({ valued: '-s --signal -k --kill-after', skip: 1 })(call),
  'nice ionice stdbuf exec': (call) => wrapper({ valued: '-n --adjustment -c -i -o -e -a' })(call),
  'nohup setsid unbuffer chronic caffeinate busybox winpty cross-env shx xvfb-run corepack noglob xcrun arch': (call) =>
    wrapper({})(call),
  'time strace dotenv': (call) => wrapper({ valued: '-f --format -o --output -e' })(call),
  flock: (call) => wrapper({ valued: '-w --timeout -E', skip: 1, script: '-c' })(call),
  wsl: (call) => wrapper({ valued: '-d --distribution -u --user', folder: '--cd' })(call),
  taskset: (call) => wrapper({ skip: 1 })(call),
  // These run in the shell itself, so `command cd` counts.
  'command builtin': (call) => {
    const options = parseOptions(call.args, '', true);
    return options.has('-v -V') ? { output: [`${HOLE}/${options.operands[0]}\n`] } : call.run(options.operands);
  },
  watch: (call) => call.script(parseOptions(call.args, '-n --interval', true).operands.join(' '), call.scope.fork()),
  'su nix-shell': givenScript,
  // On macOS the command follows the file that takes the recording.
  script: (call) => {
    const { operands } = parseOptions(call.args, '-c --command -t', true);
    return operands.length > 1 && operands[1]?.[0] !== '-' ? runLine(call, operands.slice(1)) : givenScript(call);
  },
  hyperfine: (call) => {
    const options = parseOptions(call.args, `${HYPERFINE_SCRIPTS} -w --warmup -r --runs -m -M -n -S --shell`);
    for (const source of [...options.values(HYPERFINE_SCRIPTS), ...options.operands])
      call.script(source, call.scope.fork());
    unknownProgram(call);
  },
  'nix mise direnv devbox': (call) => {
    const at =
      call.program === 'direnv' && call.args[0] === 'exec'
        ? 1
        : call.args.findIndex((arg) => listed('-- -c --command', arg));
    return at < 0 ? unknownProgram(call) : call.run(call.args.slice(at + 1), call.scope.fork());
  },
  'pyenv rbenv nodenv asdf nvm fnm volta': (call) => {
    const [subcommand = '', ...rest] = call.args;
    if (subcommand !== (call.program === 'volta' ? 'run' : 'exec')) return unknownProgram(call);
    // `nvm exec` may name a version first.
    const args = rest.filter((arg, at) => at > 0 || !/^v?\d/.test(arg));
    return wrapper({ valued: '--using --node --npm --pnpm --yarn' })({ ...call, args });
  },
  // It shortens a command's output. Its own verbs name a reader, a linter or a way to run the rest.
  rtk: (call) => {
    const [verb = '', ...rest] = parseOptions(call.args, '', true).operands;
    if (listed('proxy run err test summary', verb)) return runLine(call, parseOptions(rest, '', true).operands);
    if (verb !== 'read') return call.run([verb === 'lint' ? 'eslint' : verb, ...rest], call.scope.fork());
    const options = parseOptions(rest, '-l --level -m --max-lines --tail-lines');
    const input = inputOf(call, options.operands);
    return { output: options.has('-m --max-lines --tail-lines') ? somePart(input) : altered(input) };
  },
  concurrently: (call) => {
    const valued = '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes';
    for (const command of parseOptions(call.args, valued).operands) call.script(command, call.scope.fork());
  },
  xargs,
  parallel: (call) => {
    const [command = '', list] = parseOptions(call.args, '-j --jobs', true).operands.join(' ').split(' ::: ');
    const items = (list ?? streamText(call.scope, call.stdin)).match(/\S+/g) ?? [HOLE];
    for (const item of items)
      call.script(
        command.includes('{}') ? command.replaceAll('{}', () => item) : `${command} ${item}`,
        call.scope.fork(),
      );
  },
};
