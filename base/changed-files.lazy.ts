import { lstatSync } from 'node:fs';
import type { GlobSet } from './globs.js';
import { listFiles } from './list-files.lazy.js';
import { ancestors, statOf } from './paths.js';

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
export async function filesChangedSince(
  root: string,
  within: GlobSet,
  time: number,
  timeoutMs: number,
): Promise<string[]> {
  const candidates = await listFiles(root, { which: 'uncommitted', within, timeoutMs, followLinks: false });
  return candidates.filter((file) => changeTime(`${root}/${file}`) >= time);
}
