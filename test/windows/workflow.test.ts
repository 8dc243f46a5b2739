import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../support/files.js';
import { ACTIONLINT } from './rig/install.js';

test('actionlint finds nothing in the workflow for Linux, Windows and macOS', () => {
  const result = spawnSync(ACTIONLINT, ['.github/workflows/test.yml'], { cwd: PACKAGE_ROOT, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
