// Builds dist/. With --types it also writes the declarations that the package ships.
import { rmSync } from 'node:fs';
import { bundleAll } from './build/bundles.mjs';
import { writeNotices } from './build/notices.mjs';

rmSync('dist', { recursive: true, force: true });
writeNotices(await bundleAll());
