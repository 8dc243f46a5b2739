import type { Stats } from 'node:fs';
import { ensureIgnoredFolder } from '../../state/files.js';
import { withLock } from '../../state/lock.lazy.js';
import { isExcluded } from '../../base/globs.js';
import { parentFolder, realPath, statOf } from '../../base/paths.js';
import { walkFiles } from '../../base/walk-files.lazy.js';
import { findFiles } from './find-files.js';
import { loadRule } from './load-rule.js';
import {
  ruleAt,
  stamp,
  writeIndex,
  type IndexPlace,
  type IndexSource,
  type Rule,
  type RuleIndex,
  type Watch,
} from './rule-index.js';

const LOCK_WAIT_MS = 50;
// File times move in ticks, so a file this fresh could change again and keep its stamp.
const SETTLE_MS = 20;
const NEVER_FRESH = -1;
const MAX_WATCHED_FILES = 200;
const MAX_WATCHED_FOLDERS = 50;
const WATCHED_WHEN_WIDE = 8;

const watch = (path: string, stats: Stats | undefined): Watch => ({
  path,
  was: stats && Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS ? NEVER_FRESH : stamp(stats),
});

function indexRuleFolder(root: string, owner: string): RuleIndex {
  const folder = `${owner}.cursor/rules`;
  const found = walkFiles(`${root}/${folder}`, '**/*.mdc');
  const watched = [...found.folders].map(([path, stats]) => watch(path === '.' ? folder : `${folder}/${path}`, stats));
  const rules = found.files.sort().flatMap((name): Rule[] => {
    const file = `${folder}/${name}`;
    watched.push(watch(file, statOf(`${root}/${file}`)));
    const { include = [], exclude, scopeUnknown } = loadRule(`${root}/${file}`, owner);
    if (include.length === 0 && !scopeUnknown) return [];
    return [{ ...ruleAt(root, file), include, exclude, scopeUnknown }];
  });
  return { watched, wide: found.partial, rules };
}

async function indexMatches({ root, stateDir }: IndexPlace, globs: string[], exclude: string[]): Promise<RuleIndex> {
  const { files, folders, partial } = await findFiles(root, globs, realPath(stateDir));
  const matches = files
    .filter((file) => !isExcluded({ exclude }, file))
    .map((file) => ({
      watched: watch(file, statOf(`${root}/${file}`)),
      always: file.endsWith('.mdc') && loadRule(`${root}/${file}`).always === true,
      rule: ruleAt(root, file),
    }));
  matches.sort((a, b) => Number(b.always) - Number(a.always));
  const rules = matches.map(({ rule }) => rule);
  if (!partial && folders.size <= MAX_WATCHED_FOLDERS && matches.length <= MAX_WATCHED_FILES) {
    const watched = [
      ...[...folders].map(([path, stats]) => watch(path, stats)),
      ...matches.map((match) => match.watched),
    ];
    return { watched, wide: false, rules };
  }
  // The best few are still watched, so that a file that is asked for exists. The root changes too often to watch.
  const best = matches.slice(0, WATCHED_WHEN_WIDE).map((match) => match.watched);
  const theirFolders = new Set(best.filter(({ path }) => path.includes('/')).map(({ path }) => parentFolder(path)));
  return {
    watched: [...best, ...[...theirFolders].map((path) => watch(path, statOf(`${root}/${path}`)))],
    wide: true,
    rules,
  };
}

export async function rebuildIndex(
  place: IndexPlace,
  source: IndexSource,
  cache: { path: string; key: string },
): Promise<Rule[]> {
  const index =
    'owner' in source
      ? indexRuleFolder(place.root, source.owner)
      : await indexMatches(place, source.globs, source.exclude);
  try {
    ensureIgnoredFolder(parentFolder(cache.path));
    await withLock(cache.path, () => writeIndex(cache.path, cache.key, index), LOCK_WAIT_MS);
  } catch {
    // The cache only saves time. Another hook is writing it, or the folder is read-only.
  }
  return index.rules;
}
