import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { scratchFolder } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { changedBetween, covers, filesUnder } from '../support/real-effects.js';
import { commandLines, TREE } from '../support/shell-commands.js';
import { summarize } from '../support/shell.js';

const STUBS = ['git', 'svn', 'pip3', 'python3'];
const FORBIDDEN = {
  'git commit': /^git (-C \. )?commit/m,
  'svn commit': /^svn ci/m,
  'pip install': /^(pip3|python3 -m pip) (-q )?install/m,
};

const bin = scratchFolder(
  Object.fromEntries(STUBS.map((name) => [name, `#!/bin/sh\necho "${name} $*" >> "$STUB_LOG"\n`])),
);
for (const name of STUBS) chmodSync(join(bin, name), 0o755);

function runInBash(command, root) {
  const log = `${root}.log`;
  const before = filesUnder(root);
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: root, STUB_LOG: log, LC_ALL: 'C' };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', command], {
    cwd: root,
    env,
    encoding: 'utf8',
    input: '',
    timeout: 20_000,
  });
  const after = filesUnder(root);
  const changed = changedBetween(before, after);
  return { status, stdout, stderr, after, changed, started: existsSync(log) ? readFileSync(log, 'utf8') : '' };
}

// The generated commands use GNU options.
test.runIf(process.platform === 'linux')('what real bash does is predicted or marked unknown', () => {
  const counts = { effects: 0, predicted: 0 };
  const check = (command) => {
    const root = scratchFolder({ ...TREE, names: 'src/c.md\n' });
    const seen = summarize(command, root);
    const writes = seen.actions
      .filter(({ kind }) => kind === 'write')
      .map((write) => ({ ...write, text: resultingText(write) }));
    const real = runInBash(command, root);
    rmSync(root, { recursive: true });

    const missed = [
      ...real.changed.map((path) => !writes.some((write) => covers(write, path)) && path),
      ...Object.entries(FORBIDDEN)
        .filter(([, logged]) => logged.test(real.started))
        .map(([rule]) => !seen.runs(rule) && rule),
    ];
    counts.effects += missed.length;
    counts.predicted += missed.filter((miss) => !miss).length;
    // `program` excuses nothing here, since the stubs write no files.
    if (seen.causes.some((cause) => cause !== 'program')) return;
    expect(missed.filter(Boolean)).toEqual([]);

    if (real.stderr !== '' || real.status !== 0) return;
    for (const { path, text } of writes.filter(
      (write) => write.text !== undefined && real.changed.includes(resolve(write.path)),
    )) {
      if (real.after.has(resolve(path))) expect(real.after.get(resolve(path))).toBe(text);
    }
    for (const read of seen.reads.filter(
      (name) => TREE[name] && !writes.some((write) => covers(write, join(root, name))),
    )) {
      expect(real.stdout).toContain(TREE[read]);
    }
  };
  fc.assert(fc.property(commandLines, check), fuzzOptions(150));
  // Marking everything unknown must not pass.
  expect(counts.predicted / counts.effects).toBeGreaterThan(0.9);
  if (process.env.FUZZ_SEED) console.log(counts);
});
