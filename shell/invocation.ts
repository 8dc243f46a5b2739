import { realPath, resolvePath } from '../base/paths.js';
import type { Options } from './programs/options.js';
import type { Scope } from './scope.js';
import { isKnown, type Outcome, type Stream } from './values.js';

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

/** A child process that starts in `folder`. Unlike `cd`, it takes `..` from where a link leads. */
export function inFolder(scope: Scope, folder: string | undefined): Scope {
  if (!folder) return scope.fork();
  const path = scope.path(folder);
  if (!isKnown(path)) return scope.fork({ cwd: path });
  return scope.fork({ cwd: path.includes('/..') ? realPath(path) : resolvePath(scope.cwd, path) });
}
