import type { Assignment, Command, CommandArgument } from 'unbash';
import { listed } from '../programs/tables.js';
import { expandGlob, mayBePattern, unquotePattern } from '../globs.js';
import { withinCount, withinSize } from '../limits.js';
import { usesFileNames } from '../programs/index.js';
import { commandForms } from '../programs/spelling.js';
import { CARRIERS } from '../programs/text-programs.js';
import type { Scope } from '../scope.js';
import { HOLE, type Outcome, type Stream } from '../values.js';
import { variable } from './parameters.js';
import { withRedirects } from './redirects.js';
import type { Expander } from './words.js';

export type Execute = (scope: Scope, words: string[], stdin: Stream, pipes: Expander['pipes']) => Outcome;

function assign(expander: Expander, { name, value, append, index }: Assignment): void {
  const { scope } = expander;
  const earlier = append ? variable(scope, name) : [];
  const values =
    value.type === 'Word'
      ? [withinSize((earlier[0] ?? '') + expander.text(value))]
      : [...earlier, ...expander.fields(value.elements)];
  if (index) expander.visit(index);
  scope.variables.set(name, index ? [HOLE] : withinCount(values));
}

function expandWords(expander: Expander, words: CommandArgument[]): string[] {
  const patterns = words.flatMap((word) => {
    if (word.type === 'Word') return expander.patterns(word);
    assign(expander, word);
    return [];
  });
  const { scope } = expander;
  const name = unquotePattern(withinCount(patterns)[0] ?? '');
  // Listing folders for `ls *` would cost time and tell nothing.
  const needsGlobs = patterns.some(mayBePattern) && (scope.functions.has(name) || usesFileNames(name));
  return needsGlobs
    ? withinCount(patterns.flatMap((pattern) => expandGlob(scope, pattern)))
    : patterns.map(unquotePattern);
}

export function runSimpleCommand(expander: Expander, node: Command, input: Stream, execute: Execute): Outcome {
  const { scope } = expander;
  const words = expandWords(expander, node.name ? [node.name, ...node.args] : []);
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  const { writeCount } = scope.effects;
  const outcome = withRedirects(expander, node.redirects, input, (stdin) => {
    const earlier = assignments.map(({ name }) => [name, scope.variables.get(name)] as const);
    for (const assignment of assignments) assign(expander, assignment);
    // `$(< file)` is short for `$(cat file)`.
    if (words.length === 0)
      return {
        output: stdin === input ? [] : [HOLE],
        ok: assignments.some(({ text }) => /\$\(|`/.test(text)) ? undefined : true,
      };
    const result = execute(scope, words, stdin, expander.pipes);
    for (const [name, value] of earlier) {
      if (value) scope.variables.set(name, value);
      else scope.variables.delete(name);
    }
    return result;
  });
  if (scope.effects.writeCount > writeCount || outcome.output.some((piece) => typeof piece === 'object'))
    for (const { program, args } of commandForms(words))
      if (listed(CARRIERS, program)) scope.effects.markCarrier(program, args);
  const takesOutput = node.redirects.some(
    ({ operator, descriptor }) => !descriptor && listed('> >> &> &>> >|', operator),
  );
  if (takesOutput && words.length === 1 && words[0] === 'exec') scope.silenced = true;
  return outcome;
}
