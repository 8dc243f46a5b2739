import { defineConfig } from 'vitest/config';

const project = (name, include, options) => ({
  test: { name, include, setupFiles: ['test/support/setup.ts'], ...options },
});

export default defineConfig({
  test: {
    projects: [
      project('main', ['test/**/*.test.ts'], { exclude: ['test/clients/**', 'test/package/**'], testTimeout: 120_000 }),
      project('package', ['test/package/*.test.ts'], { testTimeout: 600_000, hookTimeout: 600_000 }),
      project('clients', ['test/clients/*.test.ts'], { testTimeout: 600_000, hookTimeout: 900_000 }),
    ],
  },
});
