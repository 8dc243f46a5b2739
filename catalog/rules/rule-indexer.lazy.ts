import type { Stats } from 'node:fs';
import { ensureIgnoredFolder, replaceFile } from '../../state/files.js';
import { withLock } from '../../state/lock.lazy.js';
import { parentFolder, realPath, statOf } from '../paths.js';
import { findFiles, walkGlob, type Found } from './find-files.js';
import { loadRule } from './load-rule.js';
import { encodeIndex, ruleAt, stamp, type IndexPlace, type IndexSource, type Rule, type RuleIndex, type Watch } from './rule-index.js';

const LOCK_WAIT_MS = 50;
// File times move in ticks, so a file this fresh could change again and keep its stamp.
const SETTLE_MS = 20;
const NEVER_FRESH = -1;
const MAX_WATCHED = 200;
const WATCHED_WHEN_WIDE = 8;

const watch = (path: string, stats: Stats | undefined): Watch =>
  ({ path, was: stats && Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS ? NEVER_FRESH : stamp(stats) });

const watchFolders = (found: Found[]): Watch[] => found.flatMap(({ folders }) => [...folders].map(([path, stats]) => watch(path, stats)));

function indexRuleFolder(root: string, owner: string): RuleIndex {
  const folder = `${owner}.cursor/rules`;
  const found = walkGlob(`${root}/${folder}`, '**/*.mdc');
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

function indexMatches({ root, stateDir }: IndexPlace, globs: string[], exclude: string[]): RuleIndex {
  const found = globs.map((glob) => findFiles(root, glob, realPath(stateDir)));
  const excluded = exclude.map((source) => new RegExp(source, 's'));
  const files = [...new Set(found.flatMap((each) => each.files))].filter((file) => !excluded.some((pattern) => pattern.test(file))).sort();
  const matches = files.map((file) => ({
    watch: watch(file, statOf(`${root}/${file}`)),
    rule: { ...ruleAt(root, file), always: (file.endsWith('.mdc') && loadRule(`${root}/${file}`).always) || undefined },
  }));
  matches.sort((a, b) => Number(b.rule.always ?? false) - Number(a.rule.always ?? false));
  const folders = watchFolders(found);
  const tooMany = folders.length + matches.length > MAX_WATCHED || folders.length > MAX_WATCHED / 4;
  // The best few matches are always watched, so a file that is asked for exists.
  const limit = tooMany ? WATCHED_WHEN_WIDE : Infinity;
  const watched = [...folders.slice(0, limit), ...matches.slice(0, limit).map((match) => match.watch)];
  return { watched, wide: tooMany || found.some(({ partial }) => partial), rules: matches.map(({ rule }) => rule) };
}

export async function rebuildIndex(place: IndexPlace, source: IndexSource, cache: { path: string; key: string }): Promise<Rule[]> {
  const index = 'owner' in source ? indexRuleFolder(place.root, source.owner) : indexMatches(place, source.globs, source.exclude);
  try {
    ensureIgnoredFolder(parentFolder(cache.path));
    await withLock(cache.path, () => replaceFile(cache.path, encodeIndex(cache.key, index)), LOCK_WAIT_MS);
  } catch {
    // The cache only saves time. Another hook is writing it, or the folder is read-only.
  }
  return index.rules;
}
