import {
  parse,
  type AndOr,
  type CompoundCommand,
  type CompoundList,
  type ParsedScript,
  type PipelineNode,
  type Statement,
} from 'unbash';
import { refuseUnclosedNesting, tooDeep, withinCount } from '../limits.js';
import { isPowerShellCall, looksLikePowerShell, NotBash } from '../powershell/recognize.js';
import { fileTest } from '../programs/builtins.js';
import type { Scope } from '../scope.js';
import { doubted } from '../streams.js';
import { DONE, HOLE, type Outcome, type Stream } from '../values.js';
import { runAndOr, runCase, runFor, runIf, runRepeatedly, runWhile } from './control-flow.js';
import { withRedirects } from './redirects.js';
import { runSimpleCommand, type Execute } from './simple-command.js';
import { Expander, type Substitute } from './words.js';

/** Bash reads a line at a time, so it runs the whole lines before the statement with the error. */
function statementsBefore(errorAt: number, statements: readonly Statement[], source: string): Statement[] {
  const position = Math.min(errorAt, source.trimEnd().length);
  const cutoff = Math.min(position, statements.find((statement) => statement.end >= position)?.pos ?? position);
  const lineStart = source.lastIndexOf('\n', cutoff - 1);
  return statements.filter((statement) => statement.end <= lineStart);
}

function reportError(scope: Scope, { errors }: ParsedScript): void {
  const message = errors?.[0]?.message;
  if (errors?.some((error) => error.message.includes('depth exceeded'))) throw tooDeep();
  if (message) scope.effects.unknown('syntax', message);
}

const substitute: Substitute = (scope, script, stdin) => {
  reportError(scope, script);
  const subshell = scope.fork({ silenced: false, mayHaveLeft: false, unsure: scope.unsure || scope.mayHaveLeft });
  return subshell.nested(() => runList(subshell, script.commands, stdin, false).output);
};

const execute: Execute = (scope, words, stdin, pipes) => {
  const [name = '', ...args] = words;
  const body = scope.functions.get(name);
  if (!body) {
    if (!scope.surelyBash && isPowerShellCall(scope, words)) throw new NotBash();
    return scope.runProgram(words, stdin, pipes);
  }
  const { mayHaveLeft } = scope;
  const positional = scope.variables.get('@') ?? [HOLE];
  // Inside itself the name is no function, which ends recursion: one round has shown what it does.
  scope.functions.delete(name);
  scope.variables.set('@', args);
  const outcome = walk(scope, body, stdin);
  scope.functions.set(name, body);
  scope.variables.set('@', positional);
  scope.mayHaveLeft = mayHaveLeft;
  return { output: outcome.output };
};

function runList(scope: Scope, statements: readonly Statement[], stdin: Stream, last: boolean): Outcome {
  const output: Stream = [];
  let ok: boolean | undefined = true;
  for (const [index, { command, background }] of statements.entries()) {
    const doubtful = background || scope.mayHaveLeft;
    const outcome = walk(background ? scope.fork() : scope, command, stdin, last && index === statements.length - 1);
    if (!scope.silenced) for (const piece of doubtful ? doubted(outcome.output) : outcome.output) output.push(piece);
    ok = background ? true : doubtful ? undefined : outcome.ok;
  }
  return { output: withinCount(output), ok };
}

function runCompound(expander: Expander, node: CompoundCommand, stdin: Stream, last: boolean): Outcome {
  const { scope } = expander;
  switch (node.type) {
    case 'Subshell':
      return walk(scope.fork(), node.body, stdin, last);
    case 'BraceGroup':
      return walk(scope, node.body, stdin, last);
    case 'If':
      return runIf(walk, scope, node, stdin);
    case 'Case':
      return runCase(walk, expander, node, stdin);
    case 'For':
    case 'Select':
      return runFor(walk, expander, node, stdin);
    case 'While':
      return runWhile(walk, scope, node, stdin);
    case 'ArithmeticFor':
      for (const part of [node.initialize, node.test, node.update]) if (part) expander.visit(part);
      return runRepeatedly(walk, scope, [node.body], stdin);
    case 'TestCommand':
      if (node.expression.type !== 'TestUnary') break;
      return fileTest(scope, [node.expression.operator, expander.text(node.expression.operand)]);
    case 'ArithmeticCommand':
      for (const name of node.body.match(/\w+/g) ?? [])
        if (scope.variables.has(name)) scope.variables.set(name, [HOLE]);
  }
  expander.visit(node);
  return { output: [] };
}

function walk(scope: Scope, node: PipelineNode | AndOr | CompoundList, stdin: Stream, last: boolean = false): Outcome {
  switch (node.type) {
    case 'CompoundList':
      return runList(scope, node.commands, stdin, last);
    case 'AndOr':
      return runAndOr(walk, scope, node, stdin, last);
    case 'Pipeline': {
      const alone = node.commands.length === 1;
      let outcome: Outcome = { output: stdin };
      for (const command of node.commands) outcome = walk(alone ? scope : scope.fork(), command, outcome.output);
      return node.prefixes.some((prefix) => prefix.type === 'Negation') ? { output: outcome.output } : outcome;
    }
    case 'Function':
      scope.functions.set(node.name.value, node.body);
      return DONE;
    case 'Coproc':
      walk(scope.fork(), node.body, [HOLE]);
      return { output: [] };
  }
  scope.effects.step();
  scope.last = last;
  const expander = new Expander(scope, substitute);
  if (node.type === 'Command') return runSimpleCommand(expander, node, stdin, execute);
  if (node.type === 'Redirected')
    return withRedirects(expander, node.redirects, stdin, (input) => walk(scope, node.command, input, last));
  return scope.nested(() => runCompound(expander, node, stdin, last));
}

export function runBash(scope: Scope, source: string, stdin: Stream): Outcome {
  refuseUnclosedNesting(source);
  scope.effects.step(source.length >> 8);
  // PowerShell has no heredocs, though its here-strings may hold anything.
  scope.surelyBash = source.includes('<<') && /<<-? ?['"]?\w/.test(source) && !/@['"]\r?\n/.test(source);
  const script = parse(source);
  const error = script.errors?.[0];
  if (error && !scope.surelyBash && looksLikePowerShell(source)) throw new NotBash();
  reportError(scope, script);
  return runList(
    scope,
    error ? statementsBefore(error.pos, script.commands, source) : script.commands,
    stdin,
    scope.last,
  );
}
