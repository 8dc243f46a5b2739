import { chmodSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';

const ENTRIES = {
  preflight: { entryPoints: ['cli/preflight.ts'], banner: { js: '#!/usr/bin/env node' } },
};

const SHARED = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  // A real import() starts Node's ES module loader, which costs more than a whole passing call.
  supported: { 'dynamic-import': false },
};

/** `import('./x.lazy.js')` loads the bundle dist/x.cjs on need. A static import of the same file is inlined. */
const splitLazyModules = (found) => ({
  name: 'split-lazy-modules',
  setup(bundler) {
    bundler.onResolve({ filter: /\.lazy\.js$/ }, ({ path, kind, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const name = basename(path, '.lazy.js');
      const source = resolve(resolveDir, path.replace(/\.js$/, '.ts'));
      if (found.has(name) && found.get(name).entryPoints[0] !== source) throw new Error(`Two bundles are named ${name}.`);
      if (!found.has(name)) found.set(name, { entryPoints: [source] });
      return { path: `./${name}.cjs`, external: true };
    });
  },
});

/** Returns the paths of all bundled source files. */
export async function bundleAll() {
  const bundles = new Map(Object.entries(ENTRIES));
  const inputs = new Set();
  // The map grows as lazy modules are found.
  for (const [name, options] of bundles) {
    const { metafile } = await build({ ...SHARED, outfile: `dist/${name}.cjs`, plugins: [splitLazyModules(bundles)], ...options });
    for (const input of Object.keys(metafile.inputs)) inputs.add(input);
  }
  chmodSync('dist/preflight.cjs', 0o755);
  return [...inputs];
}
