import * as fs from 'node:fs';
import { globbySync } from 'globby';
import { cleanGlob, compileGlobs } from '../compile-globs.js';
import { runGit } from '../git.lazy.js';
import { matchesGlobs } from '../globs.js';
import { portablePath, relativeTo, statOf } from '../paths.js';

const SKIPPED = ['**/node_modules/**', '**/.git/**'];
const IN_SKIPPED = /(^|\/)node_modules\//;
const FOLDERS_BEFORE_GIT = 100;
const SEARCH_MS = 1500;

export interface Found {
  /** Relative to the root. */
  files: string[];
  /** The folders that were looked into, as they were just before. */
  folders: Map<string, fs.Stats | undefined>;
  /** `folders` is only a part of those where a match could appear. */
  partial: boolean;
}

/** Lists no more folders than `maxFolders`, none twice (links can form a loop), none once time is up, and never `closed`. */
export function walkGlob(root: string, glob: string, maxFolders: number = Infinity, closed?: string): Found {
  const found: Found = { files: [], folders: new Map(), partial: false };
  const visited = new Set<string>();
  const deadline = Date.now() + SEARCH_MS;
  const readdirSync = (folder: string, options: { withFileTypes: true }): fs.Dirent[] => {
    found.partial ||= found.folders.size >= maxFolders || Date.now() > deadline;
    if (found.partial || portablePath(folder) === closed) return [];
    found.folders.set(relativeTo(root, portablePath(folder)) ?? '.', statOf(folder));
    const real = fs.realpathSync.native(folder);
    if (visited.has(real)) return [];
    visited.add(real);
    return fs.readdirSync(folder, options);
  };
  found.files = globbySync(glob, {
    cwd: root, dot: true, expandDirectories: false, suppressErrors: true,
    ignore: IN_SKIPPED.test(glob) ? [] : SKIPPED,
    fs: { ...fs, readdirSync: readdirSync as typeof fs.readdirSync },
  });
  return found;
}

/** The matches of one entry of `files`. In a large tree git lists them several times faster than a walk. */
export function findFiles(root: string, pattern: string, stateDir?: string): Found {
  const glob = cleanGlob(pattern) + (statOf(`${root}/${pattern}`)?.isDirectory() && !pattern.endsWith('/') ? '/**' : '');
  const near = walkGlob(root, glob, FOLDERS_BEFORE_GIT, stateDir);
  // `{A,B}.md` is expanded to plain names, which globby looks up without listing their folder.
  if (!near.partial) return { ...near, partial: near.folders.size === 0 };
  const globs = compileGlobs([pattern]);
  const folder = globs.include[0]?.base.replace(/\/?[^/]*$/, '') || '.';
  const listed = runGit(root, ['--literal-pathspecs', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', folder], SEARCH_MS);
  const matches = listed.status === 'done'
    ? listed.output.split('\0').filter((file) => matchesGlobs(globs, file) && !IN_SKIPPED.test(file) && statOf(`${root}/${file}`)?.isFile())
    : walkGlob(root, glob, Infinity, stateDir).files;
  return { ...near, files: [...near.files, ...matches] };
}
