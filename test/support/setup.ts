import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, vi } from 'vitest';
import { replaceEnv } from './in-process/environment.mjs';
import { restoreTimeLimits } from './in-process/patience.mjs';

const outerEnv = { ...process.env };

// Each test file gets a temporary folder of its own, removed afterwards, and never sees the developer's policy or switch.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'preflight-test-')));
process.env.TMPDIR = scratch;
process.env.XDG_CONFIG_HOME = join(scratch, 'config');
// Shared between test files, so that each doesn't compile the bundles anew.
process.env.XDG_CACHE_HOME = join(import.meta.dirname, '../../node_modules/.cache');
// A background process would outlive its test.
process.env.PREFLIGHT_BACKGROUND_INDEX = '0';
for (const name of ['HOOKS_OFF', 'CLAUDE_PROJECT_DIR', 'READ_GUARD_MAX_LINES', 'READ_GUARD_MAX_BYTES'])
  delete process.env[name];

// The next test file runs in this same process.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs();
  restoreTimeLimits();
  replaceEnv(outerEnv);
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
