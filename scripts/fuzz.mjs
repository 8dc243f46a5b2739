// Runs the property tests for longer, with a new seed: npm run fuzz -- [factor] [seed]
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';

const [factor = '50', seed = String(randomInt(2 ** 31))] = process.argv.slice(2);
console.log(`${factor} times the usual runs. To repeat: npm run fuzz -- ${factor} ${seed}`);
const { status } = spawnSync('npm test -- test/properties --testTimeout 3600000', {
  shell: true,
  stdio: 'inherit',
  env: { ...process.env, FUZZ_FACTOR: factor, FUZZ_SEED: seed },
});
process.exitCode = status ?? 1;
