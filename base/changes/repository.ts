import { runGit } from '../git.lazy.js';
import { ancestors, joinPath, relativeTo, statOf } from '../paths.js';

/** Git is missing, or won't work in this repository. */
export class GitRefused extends Error {}

/** A git repository as seen from a project, which may be one of its folders. */
export class Repository {
  private constructor(
    /** The top of the working tree. */
    readonly top: string,
    /** The project's folder, relative to `top`. */
    readonly folder: string,
    readonly timeLeft: () => number,
  ) {}

  static around(root: string, timeLeft: () => number): Repository | undefined {
    const top = ancestors(root).find((folder) => statOf(joinPath(folder, '.git')));
    return top === undefined ? undefined : new Repository(top, relativeTo(top, root) ?? '.', timeLeft);
  }

  /** Undefined if it isn't checked out. */
  submodule(path: string): Repository | undefined {
    return statOf(`${path}/.git`) && new Repository(path, '.', this.timeLeft);
  }

  /** What git prints, or undefined if it refuses. It throws if time runs out, since half a list would mislead. */
  ask(args: string[], input?: string): string | undefined {
    const { status, output } = runGit(this.top, ['--literal-pathspecs', ...args], this.timeLeft(), input);
    if (status === 'timeout') throw new Error(`git ${args[0]} took too long`);
    return status === 'done' ? output : undefined;
  }

  /** The NUL-separated cells that a command prints about the project's folder. */
  cells(args: string[]): string[] {
    const output = this.ask([...args, '--', this.folder]);
    if (output === undefined) throw new GitRefused(`git ${args[0]} failed in ${this.top}`);
    return output.split('\0').slice(0, -1);
  }

  /** The id of the commit that `ref` names, if there is one. */
  commit(ref: string): string | undefined {
    return this.ask(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`])?.trim() || undefined;
  }

  /** What a first commit is compared with. Its id depends on the repository's hash function. */
  emptyTree(): string {
    return this.ask(['hash-object', '-t', 'tree', '--stdin'], '')?.trim() ?? '';
  }
}
