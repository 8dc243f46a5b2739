import { parseOptions } from './options.js';
import { programName } from './spelling.js';
import type { Invocation, Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { streamText } from '../streams.js';
import { DONE, HOLE, isKnown, OPAQUE, type Outcome } from '../values.js';

/** A script file is opaque, unless this very line gave its text. */
export function runScriptFile(call: Invocation, file: string, args: string[], scope: Scope): Outcome {
  const source = streamText(scope, call.input(file));
  const interpreter = /^#!\s*(?:\S*\/env\s+)?(\S+)/.exec(source)?.[1];
  if (source === HOLE) {
    // A rule that names a script holds for `bash script` too.
    if (file !== '-' && isKnown(file)) scope.effects.run(programName(file), args);
    scope.effects.unknown('script', file === '-' ? `${call.program} reading its input` : file);
    return { output: OPAQUE };
  }
  if (interpreter && !interpreter.endsWith('sh')) return call.run([interpreter, file, ...args], scope);
  if (scope !== call.scope || args.length > 0) scope.variables.set('@', args);
  return call.script(source, scope, file.endsWith('.ps1') ? 'powershell' : 'bash');
}

function shell(call: Invocation): Outcome | void {
  const options = parseOptions(
    call.args.map((arg) => arg.replace(/^\+(?=[a-zA-Z]+$)/, '-')),
    '-o -O --rcfile --init-file',
    true,
  );
  const [first = '-', ...rest] = options.operands;
  const scope = call.scope.fork({ mayHaveLeft: false });
  if (options.has('-n')) return;
  if (options.has('-s')) return runScriptFile(call, '-', options.operands, scope);
  if (!options.has('-c')) return runScriptFile(call, first, rest, scope);
  scope.variables.set('0', rest.slice(0, 1)).set('@', rest.slice(1));
  return call.script(first, scope);
}

function powerShell(call: Invocation): Outcome | void {
  const { args } = call;
  const scope = call.scope.fork();
  for (let at = 0; at < args.length; at++) {
    const [arg = '', next = '-'] = args.slice(at, at + 2);
    if (/^-(ex\w*|ep|w\w*|inp\w*|o\w*)$/i.test(arg)) at++;
    else if (/^-e(c|n\w*)?$/i.test(arg))
      return call.script(isKnown(next) ? Buffer.from(next, 'base64').toString('utf16le') : HOLE, scope, 'powershell');
    else if (/^-f(ile)?$/i.test(arg)) return runScriptFile(call, next, [], scope);
    else if (arg[0] !== '-') return call.script(args.slice(at).join(' '), scope, 'powershell');
  }
  return call.script(streamText(scope, call.stdin), scope, 'powershell');
}

export const SHELLS: Programs = {
  'bash sh zsh dash ksh ash fish': shell,
  'source .': (call) => runScriptFile(call, call.args[0] ?? HOLE, call.args.slice(1), call.scope),
  eval: (call) => call.script(call.args.join(' '), call.scope),
  trap: (call) => {
    const [source, ...signals] = parseOptions(call.args, '', true).operands;
    if (source && source !== '-' && signals.length > 0) call.script(source, call.scope.fork({ unsure: true }));
    return DONE;
  },
  powershell: powerShell,
  // The commands of cmd.exe that matter here are aliases in PowerShell, apart from their `/q` switches.
  cmd: (call) => {
    const line = call.args.slice(call.args.findIndex((arg) => /^\/+[ck]$/i.test(arg)) + 1).join(' ');
    return call.script(line.replace(/ \/[a-z](?= |$)/gi, '').replace(/ & /g, '; '), call.scope.fork(), 'powershell');
  },
  'make gmake just task rake invoke nox tox gradle gradlew mvn': ({ program, scope }) =>
    scope.effects.unknown('script', program),
};
