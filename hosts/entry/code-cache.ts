import { closeSync, fstatSync, openSync, readSync, type Stats } from 'node:fs';
import { Script } from 'node:vm';
import { readChecked } from '../../state/checked-file.js';
import { codeCacheFolder } from '../../state/locations.js';

// V8 runs a stale cache if the source has the same length, and crashes on a damaged one. So a cache is named for the
// bundle's inode and change time, and is checked whole. Its last line lists the outcomes whose code it holds. The code
// comes first, since V8 copies all of it unless it starts at an aligned address.

export interface Bundle {
  exports: unknown;
  script: Script;
  cacheFile: string | undefined;
  outcomes: string[];
}

// These serve most calls, and loading less of them is worth a cache for each tool.
const CACHED_BY_TOOL = ['engine.cjs', 'analyze.cjs'];

const OPENING = '(function(module,exports,require,__filename,__dirname){';
const CLOSING = '\n})';

/** Compiled code is seldom more than this many times the size of its source. */
const CODE_PER_SOURCE = 3;

/**
 * A bundle as a function. It is put together as bytes, since joining strings would copy it twice more. Touching fresh
 * memory is slow, so those bytes are left over as `spare` room for its code.
 */
function readBundle(filename: string): { source: string; stats: Stats; spare: Buffer } {
  const fd = openSync(filename, 'r');
  try {
    const stats = fstatSync(fd);
    const bytes = Buffer.allocUnsafeSlow(OPENING.length + stats.size * CODE_PER_SOURCE + CLOSING.length);
    const end = OPENING.length + readSync(fd, bytes, OPENING.length, stats.size, 0);
    bytes.write(OPENING);
    return { source: bytes.toString('utf8', 0, end + bytes.write(CLOSING, end)), stats, spare: bytes };
  } finally {
    closeSync(fd);
  }
}

/** Each source file in a bundle asks for these anew. */
const nodeModules: Record<string, unknown> = {};

export class BundleLoader {
  readonly bundles = new Map<string, Bundle>();

  /** `tool` names the event and tool at hand, and is safe in a file name. */
  constructor(private readonly tool: string) {}

  private cacheFileFor(name: string, { ino, size, ctimeMs }: Stats): string | undefined {
    const folder = codeCacheFolder();
    return (
      folder &&
      `${folder}/${name}-${CACHED_BY_TOOL.includes(name) ? this.tool : ''}-${ino}-${size}-${ctimeMs}-${process.version}.bin`
    );
  }

  /** Loads a bundle beside this one, and any that it loads in turn, from compiled code where there is some. */
  load(name: string): unknown {
    const known = this.bundles.get(name);
    if (known) return known.exports;
    const filename = `${__dirname}/${name}`;
    const { source, stats, spare } = readBundle(filename);
    const cacheFile = this.cacheFileFor(name, stats);
    const stored = cacheFile ? readChecked(cacheFile, spare) : undefined;
    const codeEnd = stored?.lastIndexOf(10) ?? 0;
    const script = new Script(source, { filename, cachedData: stored?.subarray(0, codeEnd) });
    const outcomes = stored && !script.cachedDataRejected ? stored.toString('utf8', codeEnd + 1).split(',') : [];
    const bundle: Bundle = { exports: {}, script, cacheFile, outcomes };
    // Bundles need only each other and Node's own modules.
    const requireFromBundle = (id: string): unknown =>
      id.startsWith('./') ? this.load(id.slice(2)) : (nodeModules[id] ??= process.getBuiltinModule(id));
    (script.runInThisContext() as (...args: unknown[]) => void)(
      bundle,
      bundle.exports,
      requireFromBundle,
      filename,
      __dirname,
    );
    this.bundles.set(name, bundle);
    return bundle.exports;
  }
}
