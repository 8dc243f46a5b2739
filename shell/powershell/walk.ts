import { homeFolder } from '../../base/paths.js';
import { listed, lookUp } from '../programs/tables.js';
import { withinSize } from '../limits.js';
import { remove } from '../programs/files.js';
import type { Scope } from '../scope.js';
import { doubted, saveStream, selectLines, somePart, streamText } from '../streams.js';
import { HOLE, OPAQUE, type Outcome, type Stream } from '../values.js';
import { runCmdlet, windowsPath, type Argument } from './cmdlets.js';
import { BadSyntax, parsePowerShell, type Statement, type Token } from './parse.js';

const KEYWORDS =
  'if elseif else for foreach while do try catch finally switch function param return exit throw break continue';
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

const bareText = (token: Token | undefined): string => (token?.type === 'bare' ? token.text : '');
const wordsOf = (args: Argument[]): string[] => args.flatMap(({ values }) => values);
const linesOf = (scope: Scope, stream: Stream): string[] => streamText(scope, stream).replace(/\n$/, '').split('\n');

function variable(scope: Scope, name: string): string[] {
  const key = name.toLowerCase().replace(/\.(fullname|path)$/, '');
  if (listed('true false', key)) return [key];
  const builtIn = lookUp({ pwd: scope.cwd, 'home env:userprofile': homeFolder(), null: '/dev/null' }, key);
  return scope.variables.get(key) ?? [builtIn ?? HOLE];
}

function interpolate(scope: Scope, text: string): string {
  return withinSize(
    text.replace(
      /`([^])|\$\{([^}]*)\}|\$((?:env:)?\w+)|\$\(((?:[^()]|\([^()]*\))*)\)/g,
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
  if ('body' in token) {
    const output = scope.nested(() =>
      runStatements(token.type === 'block' ? scope.fork({ unsure: true }) : scope, token.body),
    );
    return token.type === 'block' ? [HOLE] : linesOf(scope, output);
  }
  if (token.type === 'bare' && /^\$[\w.:]+$/.test(token.text)) return variable(scope, token.text.slice(1));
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
    const values = valuesOf(scope, token);
    if (previous && bareText(tokens[at - 1]) === ',') previous.values = previous.values.concat(values);
    else if (previous && token.joined)
      previous.values = [...previous.values.slice(0, -1), (previous.values.at(-1) ?? '') + values.join(' ')];
    else args.push({ values, bare: token.type === 'bare' });
  }
  return args;
}

/** `[IO.File]::WriteAllText(path, text)` and its kin. */
function runFileMethod(scope: Scope, method: string, [first, second]: string[]): void {
  if (first === undefined) return;
  if (method === 'delete') remove(scope, [windowsPath(first)]);
  else if (listed('copy move', method))
    scope.runProgram([method === 'copy' ? 'cp' : 'mv', windowsPath(first), windowsPath(second ?? HOLE)]);
  else if (/^(write|append|create)/.test(method)) scope.write(windowsPath(first));
}

function runLoop(scope: Scope, name: string, values: string[], block: Token | undefined): Stream {
  if (block?.type !== 'block') return OPAQUE;
  return values.flatMap((value) => {
    scope.variables.set(name.toLowerCase(), [value]);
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
  const args = argumentsOf(scope, tokens);
  const isValue = args.length === 1 && !tokens.some((token) => token.type === 'group');
  return isValue ? wordsOf(args).map((value) => `${value}\n`) : OPAQUE;
}

function runCommand(scope: Scope, tokens: Token[], input: Stream): Stream {
  const [first, second, third] = tokens;
  const head = bareText(first).toLowerCase();
  if (!first) return [];
  scope.effects.step();
  // An assignment, or an entry of a hash table.
  if (bareText(second) === '=') {
    const value = streamText(scope, runCommand(scope, tokens.slice(2), input)).replace(/\n$/, '');
    scope.variables.set(
      head.slice(1),
      tokens.some((token) => token.type === 'group' || bareText(token) === ',') ? value.split('\n') : [value],
    );
    return [];
  }
  if (listed('foreach-object foreach %', head) && second?.type === 'block')
    return runLoop(scope, '_', linesOf(scope, input), second);
  if (head === 'foreach' && second?.type === 'group') {
    const [name, , ...list] = second.body[0]?.commands[0] ?? [];
    return runLoop(scope, bareText(name).slice(1), linesOf(scope, runCommand(scope, list, OPAQUE)), third);
  }
  const method = /^\[(?:system\.)?io\.(?:file|directory)\]::(\w+)$/.exec(head)?.[1];
  if (method && second?.type === 'group') {
    const inside = second.body.flatMap(({ commands }) => commands.flat());
    runFileMethod(scope, method, wordsOf(argumentsOf(scope, inside)));
    return OPAQUE;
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
  const words: Token[] = [];
  const redirects: { operator: string; target: Token[] }[] = [];
  let target: Token[] | undefined;
  for (const token of tokens) {
    if (token.type === 'redirect') redirects.push({ operator: token.text, target: (target = []) });
    else if (target && (target.length === 0 || token.joined) && !redirects.at(-1)?.operator.includes('&'))
      target.push(token);
    else {
      target = undefined;
      words.push(token);
    }
  }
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
  try {
    return { output: runStatements(scope, parsePowerShell(source)) };
  } catch (error) {
    if (!(error instanceof BadSyntax)) throw error;
    // PowerShell parses the whole script before it runs any of it.
    scope.effects.unknown('syntax', error.message);
    return { output: [] };
  }
}
