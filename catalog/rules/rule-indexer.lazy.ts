import type { Stats } from 'node:fs';
import { ensureIgnoredFolder, replaceFile } from '../../state/files.js';
import { withLock } from '../../state/lock.lazy.js';
import { parentFolder, statOf } from '../paths.js';
import { findFiles, walkGlob, type Found } from './find-files.js';
import { loadRule, ownerWeight } from './load-rule.js';
import { encodeIndex, ruleAt, stamp, type IndexSource, type Rule, type RuleIndex } from './rule-index.js';

const LOCK_WAIT_MS = 50;
// File times move in ticks, so a file this fresh could change again and keep its stamp.
const SETTLE_MS = 20;
const NEVER_FRESH = -1;
const MAX_WATCHED = 200;
const WATCHED_WHEN_WIDE = 8;

type Watch = RuleIndex['watched'][number];

const watch = (path: string, stats: Stats | undefined): Watch =>
  [path, stats && Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS ? NEVER_FRESH : stamp(stats)];

const watchFolders = (found: Found[]): Watch[] => found.flatMap(({ folders }) => [...folders].map(([path, stats]) => watch(path, stats)));

function indexRuleFolder(root: string, owner: string): RuleIndex {
  const folder = `${owner}.cursor/rules`;
  const found = walkGlob(`${root}/${folder}`, '**/*.mdc');
  const watched = [...found.folders].map(([path, stats]) => watch(path === '.' ? folder : `${folder}/${path}`, stats));
  const rules = found.files.sort().flatMap((name): Rule[] => {
    const file = `${folder}/${name}`;
    watched.push(watch(file, statOf(`${root}/${file}`)));
    const { include = [], exclude, scopeUnknown } = loadRule(`${root}/${file}`);
    if (include.length === 0 && !scopeUnknown) return [];
    // A glob that starts with its own package's folder is relative to the root, and that depth is in its weight already.
    for (const glob of include) if (!`${glob.base}/`.startsWith(owner)) glob.weight += ownerWeight(owner);
    return [{ ...ruleAt(root, file), include, exclude, scopeUnknown }];
  });
  return { watched, wide: found.partial, rules };
}

function indexMatches(root: string, globs: string[], exclude: string[]): RuleIndex {
  const found = globs.map((glob) => findFiles(root, glob));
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

export async function rebuildIndex(root: string, source: IndexSource, cache: { path: string; key: string }): Promise<Rule[]> {
  const index = 'owner' in source ? indexRuleFolder(root, source.owner) : indexMatches(root, source.globs, source.exclude);
  try {
    ensureIgnoredFolder(parentFolder(cache.path));
    await withLock(cache.path, () => replaceFile(cache.path, encodeIndex(cache.key, index)), LOCK_WAIT_MS);
  } catch {
    // The cache only saves time. Another hook is writing it, or the folder is read-only.
  }
  return index.rules;
}
