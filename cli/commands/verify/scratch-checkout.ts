import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Repository } from '../../../base/changes/repository.js';
import { runGit } from '../../../base/git.lazy.js';
import { portablePath, realPath, resolvePath, statOf } from '../../../base/paths.js';

/** Runs `work` with a temporary folder, which is removed afterwards. */
export async function withScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realPath(portablePath(mkdtempSync(`${tmpdir()}/preflight-verify-`)));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A second working tree that borrows a repository's objects. Unlike a git worktree, it leaves no trace there and runs no hook or filter. */
export class ScratchCheckout {
  readonly top: string;
  /** The project's folder in it. */
  readonly root: string;
  /** Holds a copy of the project's caches. */
  readonly stateDir: string;
  private commit: string | undefined;

  constructor(
    private readonly source: Repository,
    folder: string,
    stateDir: string,
  ) {
    this.top = `${folder}/tree`;
    this.root = resolvePath(this.top, source.folder);
    this.stateDir = `${folder}/state`;
    mkdirSync(this.root, { recursive: true });
    const answer = (...args: string[]): string => source.ask(['rev-parse', ...args])?.trim() ?? '';
    this.git('init', '--quiet', '--template=', `--object-format=${answer('--show-object-format')}`);
    mkdirSync(`${this.top}/.git/info`);
    writeFileSync(`${this.top}/.git/info/attributes`, '* -filter\n');
    writeFileSync(`${this.top}/.git/objects/info/alternates`, resolvePath(source.top, answer('--git-path', 'objects')));
    if (statOf(`${stateDir}/cache`)) cpSync(`${stateDir}/cache`, `${this.stateDir}/cache`, { recursive: true });
  }

  private git(...args: string[]): void {
    // Inside a git hook, these would point every command at the real repository.
    for (const name of ['GIT_DIR', 'GIT_INDEX_FILE', 'GIT_WORK_TREE']) delete process.env[name];
    const settings = ['-c', 'core.symlinks=false', '-c', 'core.sparseCheckout=false', '-c', 'core.hooksPath=.git/none'];
    runGit(this.top, [...settings, ...args], this.source.timeLeft());
  }

  /** A file whose content the repository lacks, as a partial clone may, is left out. */
  moveTo(commit: string): void {
    if (commit === this.commit) return;
    this.commit = commit;
    this.git('read-tree', '--reset', '-u', commit);
  }
}
