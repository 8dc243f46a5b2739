import { lchownSync, statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';

export const isRoot = (): boolean => process.getuid?.() === 0;

/** As far as this user may: only root gives a file away, but anyone can hand it to a group of their own. */
export function giveTo(path: string, { uid, gid }: Stats): void {
  try {
    lchownSync(path, isRoot() ? uid : -1, gid);
  } catch {
    // Some file systems have no owners.
  }
}

/** What root makes in someone's folder is theirs, or their own hooks could not write it afterwards. */
export function giveToFolderOwner(path: string, folder: string = dirname(path)): void {
  const stats = isRoot() && statSync(folder);
  if (stats && stats.uid !== 0) giveTo(path, stats);
}
