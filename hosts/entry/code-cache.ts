import { mkdirSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { BUILD_ID } from '../../state/build-id.js';
import { readChecked, writeChecked } from '../../state/checked-file.js';
import { codeCacheFolder } from '../../state/locations.js';
import { removeOlderThan } from '../../state/private-file.js';

// V8 runs a stale cache if the source has the same length, and crashes on a damaged one. So a cache file holds the
// source too, and is checked whole. Its first line lists the kinds of call whose functions it has compiled.

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

interface Bundle {
  exports: unknown;
  script: Script;
  source: Buffer;
  kinds: string[];
}

const bundles = new Map<string, Bundle>();
const folder = codeCacheFolder();

const cachePath = (name: string): string => `${folder}/${BUILD_ID}-${process.version}-${process.arch}-${name}.bin`;

function readCache(name: string, source: Buffer): { kinds: string[]; cachedData: Buffer } | undefined {
  const stored = folder ? readChecked(cachePath(name)) : undefined;
  const sourceStart = (stored?.indexOf(10) ?? -1) + 1;
  if (!stored?.subarray(sourceStart, sourceStart + source.length).equals(source)) return undefined;
  return { kinds: stored.toString('latin1', 0, sourceStart - 1).split(','), cachedData: stored.subarray(sourceStart + source.length) };
}

/** Loads a bundle beside this one, and any that it loads in turn, from compiled code where there is some. */
export function loadBundle(name: string): unknown {
  const known = bundles.get(name);
  if (known) return known.exports;
  const filename = `${__dirname}/${name}`;
  const source = readFileSync(filename);
  const cache = readCache(name, source);
  const script = new Script(`(function(module,exports,require,__filename,__dirname){${source.toString()}\n})`, { filename, cachedData: cache?.cachedData });
  const bundle: Bundle = { exports: {}, script, source, kinds: cache && !script.cachedDataRejected ? cache.kinds : [] };
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- stands in for the bundle's own require
  const requireFromBundle = (id: string): unknown => (id.startsWith('./') ? loadBundle(id.slice(2)) : require(id));
  (script.runInThisContext() as (...args: unknown[]) => void)(bundle, bundle.exports, requireFromBundle, filename, __dirname);
  bundles.set(name, bundle);
  return bundle.exports;
}

/** V8 compiles a function when it is first called, so each new kind of call has more to add to the cache. */
export function saveCaches(kind: string): void {
  const behind = [...bundles].filter(([, { kinds }]) => !kinds.includes(kind));
  if (!folder || behind.length === 0) return;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const [name, { script, source, kinds }] of behind) {
      writeChecked(cachePath(name), [Buffer.from(`${[...kinds, kind].join()}\n`), source, script.createCachedData()]);
    }
    removeOlderThan(folder, KEEP_MS);
  } catch {
    // Hooks are then slower, and nothing else.
  }
}
