import type { Redirection } from 'unbash';
import { fileStream, saveStream, showStream } from '../streams.js';
import { OPAQUE, type Outcome, type Stream } from '../values.js';
import type { Expander } from './words.js';

/** Where a descriptor leads: on down the pipeline, to the agent's terminal, nowhere, or into a file. */
type Sink = 'output' | 'terminal' | 'closed' | { path: string; append: boolean };

const SINK_FILES: Record<string, number> = { '/dev/stdout': 1, '/dev/fd/1': 1, '/dev/stderr': 2, '/dev/fd/2': 2 };

/** Runs `command` with its input and output redirected. */
export function withRedirects(
  words: Expander,
  redirects: readonly Redirection[],
  input: Stream,
  command: (stdin: Stream) => Outcome,
): Outcome {
  if (redirects.length === 0) return command(input);
  const { scope } = words;
  const sinks = new Map<number, Sink>([
    [1, 'output'],
    [2, 'terminal'],
  ]);
  const files: Extract<Sink, object>[] = [];
  let stdin = input;
  for (const redirect of redirects) {
    const { operator, descriptor } = redirect;
    const number = descriptor
      ? descriptor.type === 'FileDescriptor'
        ? descriptor.value
        : -1
      : operator[0] === '<'
        ? 0
        : 1;
    if (redirect.type !== 'Redirect') {
      const text =
        redirect.type === 'HereDoc'
          ? words.heredoc(redirect)
          : `${redirect.target ? words.text(redirect.target) : ''}\n`;
      if (number === 0) stdin = [text];
      continue;
    }
    const target = redirect.target ? (words.fields([redirect.target])[0] ?? '') : '';
    const copied =
      operator.endsWith('&') && /^(\d+-?|-)$/.test(target)
        ? parseInt(target)
        : Object.hasOwn(SINK_FILES, target)
          ? SINK_FILES[target]
          : undefined;
    if (operator === '<' || operator === '<&') {
      if (number === 0) stdin = operator === '<' ? (words.pipes.get(target) ?? fileStream(scope, target)) : OPAQUE;
    } else if (copied !== undefined) sinks.set(number, sinks.get(copied) ?? 'closed');
    else {
      // The shell opens the file before the command runs, so a `cd` in the command doesn't move it.
      const file = {
        path: target === '' || target.toLowerCase() === 'nul' ? '/dev/null' : scope.path(target),
        append: operator.endsWith('>>'),
      };
      files.push(file);
      sinks.set(number, file);
      if (operator[0] === '&' || (operator === '>&' && !descriptor)) sinks.set(2, file);
    }
  }
  const outcome = command(stdin);
  const sink = sinks.get(1);
  for (const file of files)
    saveStream(scope, file.path, file === sink && !scope.silenced ? outcome.output : OPAQUE, file.append);
  if (sink === 'terminal') showStream(scope, outcome.output);
  return sink === 'output' ? outcome : { ...outcome, output: [] };
}
