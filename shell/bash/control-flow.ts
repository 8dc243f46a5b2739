import type { AndOr, Case, CompoundList, For, If, PipelineNode, Select, While } from 'unbash';
import type { Scope } from '../scope.js';
import { doubted, streamText } from '../streams.js';
import { DONE, HOLE, type Outcome, type Stream } from '../values.js';
import type { Expander } from './words.js';

// Every branch is judged, even one that can't run. Known exit statuses only decide which state carries on.

const MAX_OUTLINED_ROUNDS = 4;

/** `last`: the command's failure fails the whole call. */
type Walk = (scope: Scope, node: PipelineNode | CompoundList, stdin: Stream, last?: boolean) => Outcome;

export function runAndOr(walk: Walk, scope: Scope, node: AndOr, stdin: Stream, last: boolean): Outcome {
  const { unsure } = scope;
  const output: Stream[] = [];
  let ok: boolean | undefined = true;
  let meant: string | undefined;
  let skipped: Scope | undefined;
  for (const [index, command] of node.commands.entries()) {
    const needsSuccess = node.operators[index - 1] !== '||';
    const failureIsFinal = last && node.operators.lastIndexOf('||') < index;
    if (ok === !needsSuccess) {
      skipped ??= scope.fork({ unsure: true, cwd: (needsSuccess && meant) || scope.cwd });
      output.push(doubted(walk(skipped, command, stdin).output));
      continue;
    }
    skipped = undefined;
    // An agent expects each `&&` to succeed, and means the state after it.
    const branch = ok === undefined && !needsSuccess ? scope.fork({ unsure: true }) : scope;
    const stateIfSkipped = ok === undefined && !failureIsFinal ? scope.state : undefined;
    if (stateIfSkipped) scope.unsure = true;
    const outcome = walk(branch, command, stdin, failureIsFinal);
    output.push(branch.unsure && !unsure ? doubted(outcome.output) : outcome.output);
    if (branch !== scope) scope.join([scope, branch]);
    else if (stateIfSkipped && stateIfSkipped !== scope.state)
      scope.effects.unknown('value', 'a cd or assignment that may not run');
    ok = ok !== undefined || outcome.ok === !needsSuccess ? outcome.ok : undefined;
    meant = outcome.meant;
  }
  scope.unsure = unsure;
  return { output: output.flat(), ok };
}

/** Runs code that may not run, and returns the state after it. */
function tryBranch(walk: Walk, scope: Scope, body: CompoundList, stdin: Stream, output: Stream[]): Scope {
  const branch = scope.fork({ unsure: true });
  output.push(doubted(walk(branch, body, stdin).output));
  return branch;
}

export function runIf(walk: Walk, scope: Scope, node: If, stdin: Stream): Outcome {
  const output: Stream[] = [];
  const possible: Scope[] = [];
  let settled = false;
  for (const { clause, then } of [node, ...node.elif, { clause: undefined, then: node.else }]) {
    const first = !settled && possible.length === 0;
    const test: Outcome = clause ? walk(first ? scope : scope.fork({ unsure: true }), clause, stdin) : DONE;
    output.push(first ? test.output : doubted(test.output));
    if (first && test.ok) {
      if (then) output.push(walk(scope, then, stdin).output);
    } else {
      const branch = then ? tryBranch(walk, scope, then, stdin, output) : scope;
      if (!settled && test.ok !== false) possible.push(branch);
    }
    settled ||= test.ok === true;
  }
  if (possible.length > 0) scope.join(possible);
  return { output: output.flat() };
}

export function runCase(walk: Walk, expander: Expander, node: Case, stdin: Stream): Outcome {
  const { scope } = expander;
  const output: Stream[] = [];
  for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) expander.visit(word);
  scope.join([scope, ...node.items.map((item) => tryBranch(walk, scope, item.body, stdin, output))]);
  return { output: output.flat() };
}

/** A loop with an unknown number of rounds. The second pass sees as unknown whatever the first one changes. */
export function runRepeatedly(walk: Walk, scope: Scope, parts: CompoundList[], stdin: Stream): Outcome {
  const output: Stream[] = [];
  const { mayHaveLeft } = scope;
  for (let pass = 0, before; pass < 2 && before !== scope.state; pass++) {
    before = scope.state;
    const round = scope.fork({ unsure: true });
    for (const part of parts) output.push(doubted(walk(round, part, stdin).output));
    scope.join([scope, round]);
  }
  scope.mayHaveLeft = mayHaveLeft;
  return { output: output.flat() };
}

const isUnrolled = ({ effects }: Scope, values: string[]): boolean =>
  values.length > 0 && (values.length <= MAX_OUTLINED_ROUNDS || !effects.survey.inOutline);

function runRounds(scope: Scope, values: string[], round: (value: string) => Stream): Outcome {
  const { mayHaveLeft } = scope;
  const output = values.flatMap((value) => {
    scope.effects.step();
    return round(value);
  });
  scope.mayHaveLeft = mayHaveLeft;
  return { output };
}

export function runFor(walk: Walk, expander: Expander, node: For | Select, stdin: Stream): Outcome {
  const { scope } = expander;
  const values = node.wordlist ? expander.fields(node.wordlist) : (scope.variables.get('@') ?? [HOLE]);
  return runRounds(scope, isUnrolled(scope, values) ? values : [HOLE], (value) => {
    scope.variables.set(node.name.value, [value]);
    return (value.includes(HOLE) ? runRepeatedly(walk, scope, [node.body], stdin) : walk(scope, node.body, stdin))
      .output;
  });
}

export function runWhile(walk: Walk, scope: Scope, node: While, stdin: Stream): Outcome {
  const test = node.clause.commands[0]?.command;
  const readsLines = node.kind === 'while' && test?.type === 'Command' && test.name?.value === 'read';
  const lines = readsLines
    ? streamText(scope, stdin)
        .split('\n')
        .filter((line) => line !== '')
    : [];
  if (!isUnrolled(scope, lines) || lines.includes(HOLE))
    return runRepeatedly(walk, scope, [node.clause, node.body], [HOLE]);
  return runRounds(scope, lines, (line) => [
    ...walk(scope, node.clause, [`${line}\n`]).output,
    ...walk(scope, node.body, [HOLE]).output,
  ]);
}
