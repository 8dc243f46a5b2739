import * as fs from 'node:fs';
import { globbySync } from 'globby';
import { portablePath, relativeTo, statOf } from './paths.js';

export const WALK_MS = 2000;

export interface Found {
  /** Relative to the root. */
  files: string[];
  /** The folders that were looked into, as they were just before. */
  folders: Map<string, fs.Stats | undefined>;
  /** `folders` is only a part of those where a match could appear. */
  partial: boolean;
}

export interface WalkLimits {
  maxFolders?: number;
  deadline?: number;
  /** The real path of a folder that is never entered. */
  closed?: string;
  /** Whether to look into a folder, given relative to the root. */
  enters?: (folder: string) => boolean;
  /** If false, a link is listed as a file, as git does. */
  followLinks?: boolean;
  /** A file in the root whose patterns are obeyed, as those of .gitignore are. */
  ignoreFile?: string;
}

/** globby within limits. It passes over a folder that can't be read, and lists none twice, since links can form a loop. */
export function walkFiles(root: string, glob: string, limits: WalkLimits = {}): Found {
  const { maxFolders = Infinity, deadline = Date.now() + WALK_MS, closed, enters, followLinks = true } = limits;
  const found: Found = { files: [], folders: new Map(), partial: false };
  const visited = new Set([closed]);
  const readdirSync = (folder: string, options: { withFileTypes: true }): fs.Dirent[] => {
    const name = relativeTo(root, portablePath(folder)) ?? '.';
    found.partial ||= found.folders.size >= maxFolders || Date.now() > deadline;
    if (found.partial || enters?.(name) === false) return [];
    const stats = statOf(folder);
    const real = portablePath(stats ? fs.realpathSync.native(folder) : folder);
    if (visited.has(real)) return [];
    visited.add(real);
    found.folders.set(name, stats);
    return fs.readdirSync(folder, options);
  };
  found.files = globbySync(glob, {
    cwd: root,
    dot: true,
    ignoreFiles: limits.ignoreFile,
    expandDirectories: false,
    followSymbolicLinks: followLinks,
    onlyFiles: followLinks,
    markDirectories: true,
    suppressErrors: true,
    ignore: /(^|\/)node_modules\//.test(glob) ? [] : ['**/node_modules/**', '**/.git/**'],
    fs: { ...fs, readdirSync: readdirSync as typeof fs.readdirSync },
  }).filter((path) => !path.endsWith('/'));
  return found;
}
