// Makes a fresh clone runnable: installs from the lockfile if needed, then builds.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: 'inherit' });

if (!existsSync('node_modules/esbuild')) run('npm ci --ignore-scripts --include=dev');
run('node scripts/build.mjs');
