import { join, relative, resolve } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { scratchFolder } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';
import { changedBetween, covers, filesUnder } from '../support/real-effects.js';
import { TREE } from '../support/shell-commands.js';
import { asOnWindows, summarize } from '../support/shell.js';
import { powerShellLines } from './rig/powershell-commands.js';
import { runInPowerShell } from './rig/powershell.js';

function analysis(command, root, shell) {
  const seen = asOnWindows(() => summarize(command, root, shell));
  const writes = seen.actions.filter(({ kind }) => kind === 'write');
  return { ...seen, writes: writes.map((write) => ({ ...write, text: resultingText(write) })) };
}

let cases;

// PowerShell is slow to start, so one process runs all the lines, each in a folder of its own.
beforeAll(() => {
  const planned = [...new Set(fc.sample(powerShellLines, fuzzOptions(800)))].map((command) => {
    const root = scratchFolder(TREE);
    const seen = { powershell: analysis(command, root, 'powershell'), bash: analysis(command, root, 'bash') };
    return { command, root, seen, before: filesUnder(root) };
  });
  const input = JSON.stringify(planned.map(({ command, root }) => ({ command, root })));
  const { stdout, stderr, status } = runInPowerShell('./rig/run-lines.ps1', { cwd: import.meta.dirname, input });
  expect(status, stderr).toBe(0);
  const results = JSON.parse(stdout.trim().split('\n').at(-1));
  cases = planned.map((each, at) => ({ ...each, ...results[at], after: filesUnder(each.root) }));
});

function mistakes({ root, before, after, output, failed, started }, { writes, reads, runs, causes }, counts) {
  const changed = changedBetween(before, after);
  const missed = [
    ...changed.map((path) => !writes.some((write) => covers(write, path)) && `missed ${relative(root, path)}`),
    ...(started.includes('commit') ? [!runs('git commit') && 'missed git commit'] : []),
  ];
  counts.effects += missed.length;
  counts.predicted += missed.filter((miss) => !miss).length;
  // `program` excuses nothing, since no program here writes a file.
  if (causes.some((cause) => cause !== 'program')) return [];
  const wrongTexts = writes
    .filter(({ path, text }) => text !== undefined && changed.includes(resolve(path)) && after.has(resolve(path)))
    .filter(({ path, text }) => after.get(resolve(path)) !== text)
    .map(({ path, text }) => `${relative(root, path)} is not ${JSON.stringify(text)}`);
  const unshown = reads
    .filter((name) => TREE[name] && !writes.some((write) => covers(write, join(root, name))))
    .filter((name) => !output.includes(TREE[name]))
    .map((name) => `${name} was not shown`);
  return [...missed.filter(Boolean), ...(failed ? [] : [...wrongTexts, ...unshown])];
}

test.each(['powershell', 'bash'])(
  'what real PowerShell does is predicted or marked unknown, in a line sent as %s',
  (shell) => {
    const counts = { lines: cases.length, effects: 0, predicted: 0 };
    const wrong = cases.flatMap((each) =>
      mistakes(each, each.seen[shell], counts)
        .slice(0, 1)
        .map((mistake) => `${each.command}  => ${mistake}`),
    );
    console.log(shell, counts);
    expect(wrong.sort((a, b) => a.length - b.length).slice(0, 30)).toEqual([]);
    // Marking everything unknown must not pass, nor must lines that PowerShell refuses.
    expect(counts.predicted / counts.effects).toBeGreaterThan(0.85);
    expect(counts.effects).toBeGreaterThan(counts.lines / 2);
  },
);
