import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeChecked } from '../../state/checked-file.js';
import { removeOlderThan } from '../../state/private-file.js';
import type { Bundle } from './code-cache.js';

const KEEP_MS = 14 * 24 * 60 * 60 * 1000;
const MAX_SECONDS_FOR_SAVING = 3;
const RARE = 'rare';

/** V8 compiles a function when it is first called, so each new outcome has more to add to a cache. */
export function saveCodeCaches(bundles: Iterable<Bundle>, outcome: string): void {
  try {
    for (const { script, cacheFile, outcomes } of bundles) {
      if (!cacheFile || outcomes.includes(outcome) || process.uptime() > MAX_SECONDS_FOR_SAVING) continue;
      mkdirSync(dirname(cacheFile), { recursive: true, mode: 0o700 });
      writeChecked(cacheFile, [script.createCachedData(), Buffer.from(`\n${[...outcomes, outcome].join()}`)]);
      removeOlderThan(dirname(cacheFile), KEEP_MS);
    }
  } catch {
    // Hooks are then slower, and nothing else.
  }
}

/**
 * Every call pays for all that its cache holds. So a rare outcome, such as a denial, is kept only in place of none. The
 * first usual one drops it, since code can't be taken out of a cache, and the next call starts afresh.
 */
export function saveLeanCache(bundle: Bundle, outcome: string, isRare: boolean): void {
  const { cacheFile, outcomes } = bundle;
  if (isRare ? outcomes.length === 0 : !outcomes.includes(RARE))
    return saveCodeCaches([bundle], isRare ? RARE : outcome);
  try {
    if (cacheFile && !isRare) rmSync(cacheFile);
  } catch {
    // Another hook has dropped it.
  }
}
