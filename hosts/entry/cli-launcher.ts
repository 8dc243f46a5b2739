import { createRequire } from 'node:module';
import { findPackage } from './find-package.js';

const { entry } = findPackage(__dirname);

if (entry) createRequire(entry)('./preflight.cjs');
else {
  console.error(
    'preflight-gate is not installed, so no gate is checking any agent. Install the dependencies (npm install).',
  );
  process.exitCode = 1;
}
