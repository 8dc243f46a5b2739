import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';

const PINNED = join(import.meta.dirname, '../versions');
const CACHE = join(import.meta.dirname, '../.cache');
const INSTALLED = join(CACHE, 'installed-lock.json');

export const clientFile = (path) => join(CACHE, 'node_modules', path);

/** Installs the pinned clients unless they are there already. Test files run in parallel, so one installs and the rest wait. */
export async function installClients() {
  mkdirSync(CACHE, { recursive: true });
  const release = await lock(CACHE, {
    lockfilePath: join(CACHE, 'install.lock'),
    stale: 600_000,
    retries: { retries: 1500, minTimeout: 500, maxTimeout: 500 },
  });
  try {
    const lockfile = join(PINNED, 'package-lock.json');
    if (existsSync(INSTALLED) && readFileSync(INSTALLED).equals(readFileSync(lockfile))) return;
    for (const name of ['package.json', 'package-lock.json']) copyFileSync(join(PINNED, name), join(CACHE, name));
    execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', CACHE], {
      cwd: CACHE,
      stdio: 'pipe',
    });
    copyFileSync(lockfile, INSTALLED);
  } finally {
    await release();
  }
}
