import { defineConfig } from 'vitest/config';

// As in the bundles, importing a WASM file gives its path.
const wasmAsPath = {
  name: 'wasm-as-path',
  enforce: 'pre',
  load: (id) => (id.endsWith('.wasm') ? `export default ${JSON.stringify(id)};` : undefined),
};

const project = (name, include, options) => ({
  plugins: [wasmAsPath],
  test: { name, include, setupFiles: ['test/support/setup.ts'], server: { deps: { inline: [/\.wasm$/] } }, ...options },
});

export default defineConfig({
  test: {
    projects: [
      project('main', ['test/**/*.test.ts'], {
        exclude: ['test/clients/**', 'test/package/**', 'test/windows/**'],
        setupFiles: ['test/support/spawner/setup.ts', 'test/support/setup.ts'],
        testTimeout: 120_000,
        hookTimeout: 120_000,
        // Test files share a process, since most of a file's time would go into loading and warming up the same code.
        isolate: false,
        // Reading a certificate bundle can triple the time that Node takes to start, and no test here needs one.
        env: { NODE_EXTRA_CA_CERTS: '' },
      }),
      project('package', ['test/package/*.test.ts'], { testTimeout: 600_000, hookTimeout: 600_000 }),
      project('windows', ['test/windows/*.test.ts'], {
        globalSetup: ['test/windows/rig/install.ts'],
        testTimeout: 600_000,
        hookTimeout: 600_000,
        env: { NODE_EXTRA_CA_CERTS: '' },
      }),
      project('clients', ['test/clients/*.test.ts'], { testTimeout: 600_000, hookTimeout: 900_000 }),
    ],
  },
});
