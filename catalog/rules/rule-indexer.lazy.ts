import { parentFolder } from '../../base/paths.js';
import { ensureIgnoredFolder } from '../../state/files.js';
import { withLock } from '../../state/lock.lazy.js';
import { buildIndex } from './build-index.js';
import { writeIndex, type IndexPlace, type IndexSource } from './rule-index.js';
import type { Rule } from './rule.js';

const LOCK_WAIT_MS = 50;

export async function rebuildIndex(
  place: IndexPlace,
  source: IndexSource,
  cache: { path: string; key: string },
): Promise<Rule[]> {
  const index = await buildIndex(place, source);
  try {
    ensureIgnoredFolder(parentFolder(cache.path));
    await withLock(cache.path, () => writeIndex(cache.path, cache.key, index), LOCK_WAIT_MS);
  } catch {
    // The cache only saves time. Another hook is writing it, or the folder is read-only.
  }
  return index.rules;
}
