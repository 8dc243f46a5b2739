import { listed } from '../programs/tables.js';
import { withinSize } from '../limits.js';
import type { Scope } from '../scope.js';
import { doubted, saveStream, selectLines, somePart, streamText } from '../streams.js';
import { HOLE, OPAQUE, type Outcome, type Stream } from '../values.js';
import { runCmdlet, windowsPath } from './cmdlets.js';
import { FILE_METHOD, PROCESS_FOLDER, runFileMethod } from './methods.js';
import type { Argument } from './parameters.js';
import { BadSyntax, parsePowerShell, splitRedirects, type Statement, type Token } from './parse.js';
import { assign, splatted, variable, variableName } from './variables.js';

const KEYWORDS =
  'if elseif else for foreach while do try catch finally switch function param return exit throw break continue';
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const bareText = (token: Token | undefined): string => (token?.type === 'bare' ? token.text : '');
const wordsOf = (args: Argument[]): string[] => args.flatMap(({ values }) => values);
const linesOf = (scope: Scope, stream: Stream): string[] => streamText(scope, stream).replace(/\n$/, '').split('\n');

function interpolate(scope: Scope, text: string): string {
  return withinSize(
    text.replace(
      /`([^])|\$\{([^}]*)\}|\$((?:(?:env|script|global):)?\w+)|\$\(((?:[^()]|\([^()]*\))*)\)/g,
      (_, escaped?: string, braced?: string, name?: string, code?: string) => {
        if (escaped) return ESCAPES[escaped] ?? escaped;
        return (
          code === undefined
            ? variable(scope, braced ?? name ?? '')
            : linesOf(scope, scope.nested(() => runPowerShell(scope, code)).output)
        ).join(' ');
      },
    ),
  );
}

function valuesOf(scope: Scope, token: Token): string[] {
  if (token.type === 'block') {
    // It may run or not.
    const branch = scope.fork({ unsure: true });
    scope.nested(() => runStatements(branch, token.body));
    scope.join([scope.fork(), branch]);
    return [HOLE];
  }
  if ('body' in token)
    return linesOf(
      scope,
      scope.nested(() => runStatements(scope, token.body)),
    );
  if (token.type === 'bare' && /^\$[\w.:]+(\[[^\]]*\])?$/.test(token.text)) return variable(scope, token.text);
  return [token.type === 'literal' ? token.text : interpolate(scope, token.text)];
}

/** Joins tokens that touch, and lists written with commas. */
function argumentsOf(scope: Scope, tokens: Token[]): Argument[] {
  const args: Argument[] = [];
  for (const [at, token] of tokens.entries()) {
    const previous = args.at(-1);
    if (bareText(token) === ',') continue;
    // `(Resolve-Path a).Path` is the path itself.
    if (token.joined && tokens[at - 1]?.type === 'group' && listed('.path .fullname', bareText(token).toLowerCase()))
      continue;
    if (/^@\w+$/.test(bareText(token)) && !token.joined) {
      args.push(...splatted(scope, variableName(bareText(token).slice(1))));
      continue;
    }
    if (previous && token.joined && token.type === 'group' && FILE_METHOD.test(bareText(tokens[at - 1]))) {
      const [first, more] = scope.nested(() =>
        argumentsOf(
          scope,
          token.body.flatMap(({ commands }) => commands.flat()),
        ),
      );
      // An operator makes the argument before it unknown.
      const given = more ? [...(first?.values.slice(0, -1) ?? []), HOLE] : (first?.values ?? []);
      runFileMethod(scope, bareText(tokens[at - 1]), given, previous.values[0] ?? HOLE);
      previous.values = [HOLE];
      continue;
    }
    const values = valuesOf(scope, token);
    if (previous && bareText(tokens[at - 1]) === ',') previous.values = previous.values.concat(values);
    else if (previous && token.joined)
      previous.values = [...previous.values.slice(0, -1), (previous.values.at(-1) ?? '') + values.join(' ')];
    else args.push({ values, bare: token.type === 'bare' });
  }
  return args;
}

function runLoop(scope: Scope, name: string, values: string[], block: Token | undefined): Stream {
  if (block?.type !== 'block') return OPAQUE;
  return values.flatMap((value) => {
    assign(scope, variableName(name), [value]);
    return doubted(scope.nested(() => runStatements(scope, block.body)));
  });
}

function runExpression(scope: Scope, tokens: Token[]): Stream {
  const [first, second] = tokens;
  if (first?.type === 'group' && (!second || /^\[/.test(bareText(second)))) {
    const output = scope.nested(() => runStatements(scope, first.body));
    if (!second) return output;
    const [, from, to] = (tokens.length === 2 && /^\[(\d+)\.\.(\d+)\]$/.exec(bareText(second))) || [];
    return to ? selectLines(output, { from: Number(from) + 1, to: Number(to) + 1 }) : somePart(output);
  }
  if (/^[\w$]+\.\.[\w$]/.test(bareText(first))) return OPAQUE;
  const args = argumentsOf(scope, tokens);
  const isValue = args.length === 1 && !tokens.some((token) => token.type === 'group');
  return isValue ? wordsOf(args).map((value) => `${value}\n`) : OPAQUE;
}

/** `$a = ...`, `$a += ...` and `$a++`. The entries of a hash table are assignments too, to `table.key`. */
function runAssignment(scope: Scope, tokens: Token[], input: Stream, table: string = ''): boolean {
  const at = tokens.findIndex((token) => bareText(token) === '=');
  const left = (at < 0 ? tokens : tokens.slice(0, at)).map((token) => ('text' in token ? token.text : HOLE)).join(' ');
  const [, target, change] = /^(\S+?) ?([-+*/]{0,2})$/.exec(left) ?? [];
  const isVariable = /^[$[]/.test(left);
  if (!target || (at < 0 && !change) || !(isVariable || at === 1)) return false;
  const name = (isVariable ? '' : `${table}.`) + variableName(target);
  const right = at < 0 ? [] : tokens.slice(at + 1);
  if (right.length === 1 && right[0]?.type === 'block') {
    assign(scope, name, [HOLE]);
    for (const entry of right[0].body.flatMap(({ commands }) => commands))
      if (!scope.nested(() => runAssignment(scope, entry, input, name))) runRedirected(scope, entry, input);
    return true;
  }
  const value = streamText(
    scope,
    scope.nested(() => runCommand(scope, right, input)),
  ).replace(/\n$/, '');
  const isText = right.length === 1 && right[0]?.type !== 'group' && right[0]?.type !== 'bare';
  assign(scope, name, change ? [HOLE] : isText ? [value] : value.split('\n'));
  return true;
}

function runCommand(scope: Scope, tokens: Token[], input: Stream): Stream {
  const [first, second, third] = tokens;
  const head = bareText(first).toLowerCase();
  if (!first) return [];
  scope.effects.step();
  if (runAssignment(scope, tokens, input)) return [];
  if (listed('foreach-object foreach %', head) && second?.type === 'block')
    return runLoop(scope, '_', linesOf(scope, input), second);
  if (head === 'foreach' && second?.type === 'group') {
    const [name, , ...list] = second.body[0]?.commands[0] ?? [];
    return runLoop(scope, bareText(name), linesOf(scope, runCommand(scope, list, OPAQUE)), third);
  }
  const called = head === '&' || head === '.';
  if (first.type !== 'bare' || /^[$[\d!-]/.test(head) || listed(KEYWORDS, head) || (called && second?.type === 'block'))
    return runExpression(scope, tokens);
  const [command, ...args] = argumentsOf(scope, tokens.slice(called ? 1 : 0));
  const name = command?.values[0] ?? '';
  const words = wordsOf(args);
  const output = runCmdlet(scope, name, args, input);
  if (output) scope.effects.run(name, words);
  // Other programs take Windows paths too. Text with spaces or other escapes is more likely a script or a pattern.
  const portable = words.map((word) => (/^[\w.:~@*-]+(\\[\w.@* -]*)+$/.test(word) ? windowsPath(word) : word));
  return (
    output ?? scope.runProgram([windowsPath(/[\\/]/.test(name) ? name : name.toLowerCase()), ...portable], input).output
  );
}

function runRedirected(scope: Scope, tokens: Token[], input: Stream): Stream {
  const { words, redirects } = splitRedirects(tokens);
  let output = runCommand(scope, words, input);
  for (const redirect of redirects.filter(({ operator }) => !operator.includes('&'))) {
    const takesOutput = /^[1*]?>/.test(redirect.operator);
    const file = windowsPath(argumentsOf(scope, redirect.target)[0]?.values[0] ?? '');
    saveStream(scope, file, takesOutput ? output : OPAQUE, redirect.operator.endsWith('>>'));
    if (takesOutput) output = [];
  }
  return output;
}

function runStatements(scope: Scope, statements: Statement[]): Stream {
  return statements.flatMap(({ commands, after }) => {
    const output = commands.reduce((input, tokens) => runRedirected(scope, tokens, input), OPAQUE);
    return after === '||' ? doubted(output) : output;
  });
}

export function runPowerShell(scope: Scope, source: string): Outcome {
  if (!scope.variables.has(PROCESS_FOLDER)) scope.variables.set(PROCESS_FOLDER, [scope.cwd]);
  try {
    return { output: runStatements(scope, parsePowerShell(source)) };
  } catch (error) {
    if (!(error instanceof BadSyntax)) throw error;
    // PowerShell parses the whole script before it runs any of it.
    scope.effects.unknown('syntax', error.message);
    return { output: [] };
  }
}
