import type { Options } from './programs/options.js';
import type { Scope } from './scope.js';
import type { Outcome, Stream } from './values.js';

/** One run of a program, as its entry in the tables sees it. */
export interface Invocation {
  program: string;
  /** After global options. They may hold holes. */
  args: string[];
  globals?: Options;
  stdin: Stream;
  scope: Scope;
  /** The text of a file operand, which may be `-` or a `<(...)`. */
  input(word: string): Stream;
  /** Runs another command, by default with the same input and in the same shell. */
  run(words: string[], scope?: Scope, stdin?: Stream): Outcome;
  /** Runs a script given as text. */
  script(source: string, scope: Scope, language?: 'bash' | 'powershell'): Outcome;
}

/** Records what a program does in `scope`. No outcome means that its output and status are unknown. */
export type Handler = (call: Invocation) => Outcome | void;

/** Keys are space-separated program names. */
export type Programs = Record<string, Handler>;

/** The files named, or else standard input. */
export const inputOf = (call: Invocation, files: string[]): Stream =>
  files.length > 0 ? files.flatMap((file) => call.input(file)) : call.stdin;

export const unknownProgram: Handler = ({ scope, program }) => scope.effects.unknown('program', program);

/** A child process that starts in `folder`. */
export const inFolder = (scope: Scope, folder: string | undefined): Scope =>
  scope.fork(folder ? { cwd: scope.path(folder) } : {});
