import { lstatSync, readdirSync } from 'node:fs';
import { runGit } from './git.lazy.js';
import { mayMatchUnder, type GlobSet } from './globs.js';
import { ancestors, statOf } from './paths.js';

/** Uncommitted files, relative to the root. Undefined outside a repository. */
function dirtyFiles(root: string, timeoutMs: number): string[] | undefined {
  const { output, status } = runGit(
    root,
    ['ls-files', '-z', '--modified', '--others', '--exclude-standard'],
    timeoutMs,
  );
  return status === 'unavailable' ? undefined : [...new Set(output.split('\0').slice(0, -1))];
}

function filesUnder(root: string, within: GlobSet, deadline: number): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (Date.now() > deadline) break;
    for (const entry of readdirSync(`${root}/${folder}`, { withFileTypes: true })) {
      const path = folder + entry.name;
      if (!entry.isDirectory()) files.push(path);
      else if (!['node_modules', '.git'].includes(entry.name) && mayMatchUnder(within, path)) folders.push(`${path}/`);
    }
  }
  return files;
}

/** A deleted file goes by the time of the folder that held it. */
function changeTime(path: string): number {
  const stats =
    statOf(path, lstatSync) ??
    ancestors(path)
      .map((folder) => statOf(folder))
      .find(Boolean);
  return stats?.ctimeMs ?? 0;
}

/** Files changed since `time`, as far as can be found in `timeoutMs`. Without git, deletions aren't seen. */
export function filesChangedSince(root: string, within: GlobSet, time: number, timeoutMs: number): string[] {
  const candidates = dirtyFiles(root, timeoutMs) ?? filesUnder(root, within, Date.now() + timeoutMs);
  return candidates.filter((file) => changeTime(`${root}/${file}`) >= time);
}
