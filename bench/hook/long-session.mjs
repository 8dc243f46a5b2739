// Plays many calls through the built engine in one process, which leaves the same state as as many hook runs.
// Usage: node long-session.mjs <file with one payload a line>.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const root = process.cwd();
const { respond } = createRequire(`${root}/`)('./node_modules/preflight-gate/dist/engine.cjs');
// The engine's deadline counts from the start of the process.
process.uptime = () => 0;
for (const line of readFileSync(process.argv[2], 'utf8').split('\n')) {
  await respond({ launcher: 1, host: 'claude', via: 'project', root, input: { payload: JSON.parse(line) } });
}
