import { commandForms } from './programs/spelling.js';
import { runBash } from './bash/walk.js';
import type { Invocation } from './invocation.js';
import { NotBash } from './powershell/recognize.js';
import { runPowerShell } from './powershell/walk.js';
import { handlerOf } from './programs/index.js';
import { runScriptFile } from './programs/shells.js';
import { unlistedProgram } from './programs/unlisted.js';
import type { Scope } from './scope.js';
import { fileStream } from './streams.js';
import { isKnown, OPAQUE, type Outcome, type Stream } from './values.js';

function runScript(source: string, scope: Scope, stdin: Stream, language: 'bash' | 'powershell'): Outcome {
  // Text put into a script at run time can hold any command.
  if (!isKnown(source)) scope.effects.unknown('variable', source);
  return scope.nested(() => {
    const { depth } = scope;
    try {
      if (language === 'bash') return runBash(scope, source, stdin);
    } catch (error) {
      if (!(error instanceof NotBash)) throw error;
      scope.depth = depth;
    }
    return runPowerShell(scope, source);
  });
}

/** A path outside the folders that hold installed programs, or a name with a script's extension. */
const isScript = (word: string): boolean =>
  /\.(sh|bash|ps1|bat|py|[cm]?[jt]s|rb|pl)$/.test(word) ||
  (/[\\/]/.test(word) && !/(^\/.*\/s?|\/\.|venv\/)bin\/[^/]+$|\.exe$/.test(word));

/** Records one command, given as expanded words, and hands it to its entry in the tables. */
export function dispatch(scope: Scope, words: string[], stdin: Stream, pipes?: Map<string, Stream>): Outcome {
  const [word] = words;
  const forms = commandForms(words);
  const form = forms.at(-1);
  if (!word || !form) return { output: [] };
  scope.effects.step(words.length >> 2);
  if (!isKnown(form.program)) {
    scope.effects.unknown('variable', words.join(' '));
    return { output: OPAQUE };
  }
  for (const { program, args } of forms) scope.effects.run(program, args);
  const call: Invocation = {
    program: form.program,
    args: form.args,
    globals: form.globals,
    stdin,
    scope,
    input: (file) => (file === '-' || file === '/dev/stdin' ? stdin : (pipes?.get(file) ?? fileStream(scope, file))),
    run: (inner, innerScope = scope, input = stdin) =>
      innerScope.nested(() => dispatch(innerScope, inner, input, pipes)),
    script: (source, innerScope, language = 'bash') => runScript(source, innerScope, stdin, language),
  };
  const handler = handlerOf(form.program);
  if (!handler && isScript(word)) return runScriptFile(call, word, form.args, scope.fork());
  const onlyAsks = form.args[0] === '--help' || (form.args.length === 1 && form.args[0] === '--version');
  return (onlyAsks ? undefined : (handler ?? unlistedProgram)(call)) ?? { output: OPAQUE };
}
