import { createHash } from 'node:crypto';
import { chmodSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { build } from 'esbuild';
import { globbySync } from 'globby';

const LAUNCHER_HEADER = `// preflight-gate launcher, format 1. Written by \`preflight init\`: commit it and don't edit it.
// It looks for HOOKS_OFF, then hands the call to node_modules/preflight-gate.
/* eslint-disable */
'use strict';
// It needs only Node's own modules, and this is the quicker way to them.
require = process.getBuiltinModule ?? require;`;

const BRIDGE_HEADER = `// preflight-gate plugin for OpenCode, format 1. Written by \`preflight init\`: commit it and don't edit it.
// It runs the hooks that ../preflight.json lists.
/* eslint-disable */`;

const CLI_HEADER = `// preflight-gate command line, format 1. Written by \`preflight init\`: commit it and don't edit it.
// It starts the command line of the same package that hook.cjs uses.
/* eslint-disable */`;

const ENTRIES = {
  'cli-launcher': { entryPoints: ['hosts/entry/cli-launcher.ts'], minify: false, banner: { js: CLI_HEADER } },
  'opencode-bridge': {
    entryPoints: ['hosts/opencode/bridge.ts'],
    format: 'esm',
    minify: false,
    banner: { js: BRIDGE_HEADER },
  },
  launcher: { entryPoints: ['hosts/entry/launcher.ts'], minify: false, banner: { js: LAUNCHER_HEADER } },
  hook: { entryPoints: ['hosts/entry/hook.ts'] },
  plugin: { entryPoints: ['hosts/entry/plugin.ts'] },
  engine: { entryPoints: ['hosts/entry/engine.ts'] },
  index: { entryPoints: ['api/index.ts'], minify: false },
  testing: { entryPoints: ['api/testing.ts'] },
  cli: { entryPoints: ['cli/main.ts'] },
  preflight: { entryPoints: ['cli/preflight.ts'], banner: { js: '#!/usr/bin/env node' } },
};

function buildId() {
  const hash = createHash('sha256');
  for (const file of globbySync(['{base,catalog,engine,gates,hosts,shell,state}/**', 'package.json']).sort())
    hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 12);
}

const SHARED = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  // READABLE_BUNDLES=1 keeps names, for profiling.
  minify: !process.env.READABLE_BUNDLES,
  // `import path from 'x.wasm'` copies the file into dist/, to be read when it is needed.
  loader: { '.wasm': 'file' },
  assetNames: '[name]',
  alias: {
    // Its ES module build looks for itself through import.meta, which a CommonJS bundle lacks.
    'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs',
    'web-tree-sitter/web-tree-sitter.wasm': './node_modules/web-tree-sitter/web-tree-sitter.wasm',
    'signal-exit': './scripts/build/on-exit.cjs',
  },
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  define: { PREFLIGHT_BUILD_ID: JSON.stringify(buildId()) },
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
      if (found.has(name) && found.get(name).entryPoints[0] !== source)
        throw new Error(`Two bundles are named ${name}.`);
      if (!found.has(name)) found.set(name, { entryPoints: [source] });
      return { path: `./${name}.cjs`, external: true };
    });
  },
});

/** Returns the source files that went in, and for each bundle the bundles and WASM files that it loads. */
export async function bundleAll() {
  const bundles = new Map(Object.entries(ENTRIES));
  const inputs = new Set();
  const loads = new Map();
  // The map grows as lazy modules are found.
  for (const [name, options] of bundles) {
    const outfile = `dist/${name}.${options.format === 'esm' ? 'mjs' : 'cjs'}`;
    const { metafile } = await build({ ...SHARED, outfile, plugins: [splitLazyModules(bundles)], ...options });
    for (const input of Object.keys(metafile.inputs)) inputs.add(input);
    const { imports } = metafile.outputs[outfile];
    loads.set(
      `${name}.cjs`,
      imports.filter(({ path }) => /^\.\/.*\.cjs$|\.wasm$/.test(path)).map(({ path }) => basename(path)),
    );
  }
  chmodSync('dist/preflight.cjs', 0o755);
  return { inputs: [...inputs], loads };
}
