import type { Function as ShellFunction } from 'unbash';
import { anchorPath, isAbsolutePath, portablePath } from '../base/paths.js';
import type { WriteAction } from '../engine/contract/actions.js';
import type { Effects } from './effects.js';
import { MAX_DEPTH, tooDeep } from './limits.js';
import { HOLE, isKnown, OPAQUE, type Outcome, type Stream } from './values.js';

type WriteDetails = Partial<Omit<WriteAction, 'kind' | 'path'>>;
type Dispatch = (scope: Scope, words: string[], stdin: Stream, pipes?: Map<string, Stream>) => Outcome;

/** A write looks at the disk, so it takes as long as several commands. */
const WRITE_STEPS = 3;

const isDevice = (word: string): boolean =>
  (word.startsWith('/dev/') && !word.startsWith('/dev/shm/')) ||
  word.startsWith('/proc/self/fd/') ||
  word.toLowerCase() === 'nul';

/** Without a final `/` or `/.`. */
const trimPath = (path: string): string =>
  path.endsWith('/') || path.endsWith('/.') ? path.replace(/(?<=[^:/])(\/\.?)+$/, '') : path;

/** The state of one shell process. */
export class Scope {
  /** Every value is an array; `@` holds the positional parameters. */
  variables = new Map<string, string[]>();
  functions = new Map<string, ShellFunction['body']>();
  /** The stack of `pushd`. */
  folders: string[] = [];
  /** The call can succeed without running the current command. */
  unsure = false;
  /** An earlier `exit`, `return` or `break` may have skipped what follows. */
  mayHaveLeft = false;
  /** `exec > file` has taken over standard output. */
  silenced = false;
  /** If the current command fails, the whole call does. */
  last = true;
  /** The script has syntax that PowerShell lacks. */
  surelyBash = false;
  depth = 0;

  constructor(
    readonly effects: Effects,
    public cwd: string,
    private readonly dispatch: Dispatch,
  ) {}

  /** Runs a program, given as expanded words. It may be a shell that runs a script in turn. */
  runProgram(words: string[], stdin: Stream = OPAQUE, pipes?: Map<string, Stream>): Outcome {
    return this.dispatch(this, words, stdin, pipes);
  }

  /** A subshell, whose changes to folder and variables stay inside it. */
  fork(changes?: Partial<Scope>): Scope {
    this.effects.step(this.variables.size >> 5);
    const copies = {
      variables: new Map(this.variables),
      functions: new Map(this.functions),
      folders: [...this.folders],
    };
    return Object.assign(new Scope(this.effects, this.cwd, this.dispatch), this, copies, changes);
  }

  /** After branches of which any one may have run, what they disagree on is unknown. */
  join(branches: Scope[]): void {
    const agreed = (values: string[][]): string[] =>
      new Set(values.map((value) => value.join('\n'))).size === 1 ? (values[0] ?? []) : [HOLE];
    this.cwd = agreed(branches.map((branch) => [branch.cwd])).join('');
    for (const name of new Set(branches.flatMap((branch) => [...branch.variables.keys()]))) {
      this.variables.set(name, agreed(branches.map((branch) => branch.variables.get(name) ?? [HOLE])));
    }
    for (const branch of branches) for (const [name, body] of branch.functions) this.functions.set(name, body);
    this.mayHaveLeft ||= branches.some((branch) => branch.mayHaveLeft);
  }

  /** Equal for equal folder and variables. */
  get state(): string {
    return JSON.stringify([this.cwd, ...this.variables]);
  }

  nested<Result>(work: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw tooDeep();
    const result = work();
    this.depth--;
    return result;
  }

  /** Absolute, or starting with a hole. The shell has already expanded `~`, so one that is left is a plain name. */
  path(word: string): string {
    if (word[0] === HOLE) return word;
    return this.effects.throughLinks(anchorPath(this.cwd, word[0] === '~' ? `./${word}` : word));
  }

  kindOf(word: string): ReturnType<Effects['kindOf']> {
    const path = this.path(word);
    return isKnown(path) ? this.effects.kindOf(path) : undefined;
  }

  /** Records a write. A partly known path is judged with `*` for its holes: `src/$name.ts` is surely in `src`. */
  write(word: string, details: WriteDetails = {}): void {
    if (word === '' || isDevice(word)) return;
    // Removing a link doesn't touch what it points to.
    const path =
      details.change === 'delete' && word[0] !== HOLE && word[0] !== '~' ? anchorPath(this.cwd, word) : this.path(word);
    if (!isKnown(path)) this.effects.unknown('target', word);
    if (!isAbsolutePath(portablePath(path))) return;
    const recursive =
      details.change !== 'mkdir' &&
      (details.recursive ?? (details.content === undefined && this.kindOf(word) === 'folder'));
    const { formatter, change = 'write', content, patched, only, edits, source } = details;
    const texts = [
      path,
      content ?? '',
      source ?? '',
      ...(edits ?? []).flatMap((edit) => [edit.search, edit.replacement]),
    ];
    const result = !recursive && texts.every(isKnown) ? { content, patched, only, edits, source } : {};
    const place = trimPath(path.replaceAll(HOLE, '*'));
    const flags = { ...(recursive && { recursive }), ...(formatter && { formatter }) };
    this.effects.step(WRITE_STEPS);
    this.effects.write({ kind: 'write', path: place, change, ...flags, ...result }, this.unsure || this.mayHaveLeft);
  }

  append(word: string, text: string): void {
    this.write(word, { edits: [{ search: '', replacement: text }], recursive: false });
  }
}
