import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { entriesBetween } from '../../../base/changes/git-entries.js';
import { blobSizes } from '../../../base/changes/read-entries.js';
import { Repository } from '../../../base/changes/repository.js';
import { runGit } from '../../../base/git.lazy.js';
import { portablePath, realPath, relativeTo, resolvePath, statOf } from '../../../base/paths.js';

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
    // Inside a git hook, these would point every command at the real repository.
    for (const name of ['GIT_DIR', 'GIT_INDEX_FILE', 'GIT_WORK_TREE']) delete process.env[name];
    this.git(['init', '--quiet', '--template=', `--object-format=${answer('--show-object-format')}`]);
    mkdirSync(`${this.top}/.git/info`);
    writeFileSync(`${this.top}/.git/info/attributes`, '* -filter\n');
    writeFileSync(`${this.top}/.git/objects/info/alternates`, resolvePath(source.top, answer('--git-path', 'objects')));
    if (statOf(`${stateDir}/cache`)) cpSync(`${stateDir}/cache`, `${this.stateDir}/cache`, { recursive: true });
  }

  private git(args: string[], input?: string): void {
    runGit(this.top, ['-c', 'core.hooksPath=.git/none', ...args], this.source.timeLeft(), input);
  }

  /** File by file, since git gives up a whole checkout for one whose content the repository lacks. Such a file is left out. */
  moveTo(commit: string): void {
    const repository = Repository.around(this.top, this.source.timeLeft) as Repository;
    const entries = entriesBetween(repository, this.commit, { commit }).entries.map(({ path, after }) => ({
      path,
      file: relativeTo(this.top, path),
      id: typeof after === 'object' ? after.id : '',
    }));
    this.commit = commit;
    const present = blobSizes(
      repository,
      entries.flatMap(({ id }) => id || []),
    );
    const [written, removed] = [
      entries.filter(({ id }) => present.has(id)),
      entries.filter(({ id }) => !present.has(id)),
    ];
    for (const { path } of removed) if (!/\/\.\.(\/|$)/.test(path)) rmSync(path, { recursive: true, force: true });
    const names = (list: typeof entries): string => list.map(({ file }) => `${file}\0`).join('');
    this.git(['update-index', '--force-remove', '-z', '--stdin'], names(removed));
    // A link becomes a plain file, so that nothing in here leads outside.
    this.git(['update-index', '-z', '--index-info'], written.map(({ id, file }) => `100644 ${id}\t${file}\0`).join(''));
    this.git(['checkout-index', '--force', '--index', '-z', '--stdin'], names(written));
  }
}
