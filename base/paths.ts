import { existsSync, lstatSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import { posix } from 'node:path';

// Every path inside the product is absolute and has forward slashes: `/repo/a.ts`, or `C:/repo/a.ts` on Windows.

const WINDOWS = process.platform === 'win32';
const DRIVE = /^[\\/]?([a-z]):(?=[\\/]|$)/i;
const MAX_LINK_HOPS = 40;

/** One spelling for `C:\repo`, `/c:/repo` and `c:/repo`. Other paths keep their backslashes, except on Windows. */
export function portablePath(path: string, windows: boolean = WINDOWS): string {
  const spelled = windows ? path.replace(/^\\\\\?\\/, '').replace(/^\/([a-z])(?=\/)/i, '$1:') : path;
  const drive = spelled.includes(':') ? DRIVE.exec(spelled) : null;
  if (!drive?.[1]) return windows ? spelled.replaceAll('\\', '/') : spelled;
  const rest = spelled.slice(drive[0].length).replaceAll('\\', '/') || '/';
  return windows ? `${drive[1].toUpperCase()}:${rest}` : `/${drive[1].toLowerCase()}:${rest}`;
}

export const homeFolder = (): string => portablePath((WINDOWS ? process.env.USERPROFILE : process.env.HOME) ?? '/');

export const isAbsolutePath = (path: string): boolean =>
  path.startsWith('/') || (path.includes(':') && DRIVE.test(path));

/** Makes `path` absolute and expands `~`. It keeps `..`, whose meaning depends on the links before it. */
export function anchorPath(base: string, path: string): string {
  const spelled = portablePath(path);
  if (spelled === '~' || spelled.startsWith('~/')) return homeFolder() + spelled.slice(1);
  return isAbsolutePath(spelled) ? spelled : `${base}/${spelled}`;
}

/** `anchorPath`, with `.` and `..` folded by their text. */
export function resolvePath(base: string, path: string): string {
  const anchored = anchorPath(base, path);
  if (!['/./', '/../', '//'].some((part) => `${anchored}/`.includes(part))) return anchored;
  const networkShare = WINDOWS && anchored.startsWith('//') ? '/' : '';
  return networkShare + posix.normalize(anchored).replace(/(?<=[^:])\/$/, '');
}

export const parentFolder = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const joinPath = (folder: string, name: string): string =>
  folder.endsWith('/') ? folder + name : `${folder}/${name}`;

/** `path` itself, then each folder above it. */
export function ancestors(path: string): string[] {
  const found = [path];
  for (let folder = path; folder !== '/' && folder.includes('/');) found.push((folder = parentFolder(folder)));
  return found;
}

/** `path` relative to `folder` (`.` for the folder itself), or undefined if it lies outside. */
export function relativeTo(folder: string, path: string): string | undefined {
  if (path === folder) return '.';
  const prefix = joinPath(folder, '');
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** Undefined for whatever can't be looked at, which includes a path that runs through a file. */
export function statOf(path: string, stat: typeof statSync = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where a write to `path` would land: links followed, even if their end doesn't exist yet. */
export function realPath(path: string, hops: number = 0): string {
  if (existsSync(path)) return portablePath(realpathSync.native(path));
  const folder = parentFolder(path);
  if (folder === path || !path.includes('/') || hops > MAX_LINK_HOPS) return path;
  const realFolder = realPath(folder, hops);
  const joined = resolvePath(realFolder, `./${baseName(path)}`);
  const isLink = statOf(joined, lstatSync)?.isSymbolicLink();
  return isLink ? realPath(anchorPath(parentFolder(joined), readlinkSync(joined)), hops + 1) : joined;
}
