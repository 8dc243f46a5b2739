// Runs under Wine, where Node can't use a Unix pipe. It gives one line to cmd over Windows pipes, as a host would.
const { spawnSync } = process.getBuiltinModule('node:child_process');
const { readFileSync, writeFileSync } = process.getBuiltinModule('node:fs');

const file = process.argv[2];
const { line, env, ...options } = JSON.parse(readFileSync(file, 'utf8'));
const { status, stdout, stderr, error } = spawnSync(line, {
  ...options,
  shell: true,
  encoding: 'utf8',
  env: { ...process.env, NODE_OPTIONS: '--require C:/rig/git-relay.cjs', ...env },
});
writeFileSync(file, JSON.stringify({ status, stdout, stderr, error: error?.message }));
