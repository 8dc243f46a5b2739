import * as fs from 'node:fs';
import { globbySync } from 'globby';
import { cleanGlob, compileGlobs } from '../../base/compile-globs.js';
import { runGit } from '../../base/git.lazy.js';
import { matchesGlobs } from '../../base/globs.js';
import { portablePath, relativeTo, statOf } from '../../base/paths.js';

const SKIPPED = ['**/node_modules/**', '**/.git/**'];
const IN_SKIPPED = /(^|\/)node_modules\//;
const FOLDERS_BEFORE_GIT = 100;
const SEARCH_MS = 2000;

export interface Found {
  /** Relative to the root. */
  files: string[];
  /** The folders that were looked into, as they were just before. */
  folders: Map<string, fs.Stats | undefined>;
  /** `folders` is only a part of those where a match could appear. */
  partial: boolean;
}

interface WalkLimits {
  maxFolders?: number;
  deadline?: number;
  /** A folder that is never entered. */
  closed?: string;
}

/** globby within limits. No folder is listed twice, since links can form a loop. */
export function walkGlob(root: string, glob: string, limits: WalkLimits = {}): Found {
  const { maxFolders = Infinity, deadline = Date.now() + SEARCH_MS, closed } = limits;
  const found: Found = { files: [], folders: new Map(), partial: false };
  const visited = new Set([closed]);
  const readdirSync = (folder: string, options: { withFileTypes: true }): fs.Dirent[] => {
    found.partial ||= found.folders.size >= maxFolders || Date.now() > deadline;
    if (found.partial) return [];
    const stats = statOf(folder);
    const real = portablePath(stats ? fs.realpathSync.native(folder) : folder);
    if (visited.has(real)) return [];
    visited.add(real);
    found.folders.set(relativeTo(root, portablePath(folder)) ?? '.', stats);
    return fs.readdirSync(folder, options);
  };
  found.files = globbySync(glob, {
    cwd: root,
    dot: true,
    expandDirectories: false,
    suppressErrors: true,
    ignore: IN_SKIPPED.test(glob) ? [] : SKIPPED,
    fs: { ...fs, readdirSync: readdirSync as typeof fs.readdirSync },
  });
  return found;
}

/** In a large tree, git lists the files several times faster than a walk. Undefined without git. */
function askGit(root: string, globs: string[], deadline: number): string[] | undefined {
  const wanted = compileGlobs(globs);
  const folders = wanted.include.map(({ base }) => (base && statOf(`${root}/${base}`)?.isDirectory() ? base : '.'));
  const args = [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    '--',
    ...folders,
  ];
  const { status, output } = runGit(root, args, deadline - Date.now());
  if (status === 'unavailable') return undefined;
  return output
    .split('\0')
    .filter((file) => matchesGlobs(wanted, file) && !IN_SKIPPED.test(file) && statOf(`${root}/${file}`)?.isFile());
}

/** The files that match entries of `files`, sorted. It takes two seconds at most, and then gives what it has. */
export function findFiles(root: string, patterns: string[], stateDir?: string): Found {
  const limits = { deadline: Date.now() + SEARCH_MS, closed: stateDir };
  const walks = patterns.map((pattern) => {
    const glob = cleanGlob(statOf(`${root}/${pattern}`)?.isDirectory() ? pattern.replace(/\/?$/, '/') : pattern);
    return { glob, ...walkGlob(root, glob, { ...limits, maxFolders: FOLDERS_BEFORE_GIT }) };
  });
  const wide = walks.filter(({ partial }) => partial).map(({ glob }) => glob);
  const far =
    wide.length === 0
      ? []
      : (askGit(root, wide, limits.deadline) ?? wide.flatMap((glob) => walkGlob(root, glob, limits).files));
  return {
    files: [...new Set([...walks.flatMap(({ files }) => files), ...far])].sort(),
    folders: new Map(walks.flatMap(({ folders }) => [...folders])),
    // `{A,B}.md` is expanded to plain names, which globby looks up without listing their folder.
    partial: walks.some(({ partial, folders }) => partial || folders.size === 0),
  };
}
