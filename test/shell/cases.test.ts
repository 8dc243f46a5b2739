import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.js';
import { SHELL_CASES, SHELL_FILES, summarize } from '../support/shell.js';

const root = scratchFolder(SHELL_FILES);

test.each(SHELL_CASES)('$kind: $command', ({ command, commit, pipInstall, writes, reads, writesOpaque }) => {
  const seen = summarize(command, root);
  expect(seen.runs('git commit') || seen.runs('svn commit')).toBe(commit === true);
  expect(seen.runs('pip install')).toBe(pipInstall === true);
  if (commit === 'opaque' || pipInstall === 'opaque') expect(seen.causes.join()).toMatch(/script|variable|subcommand/);
  if (writesOpaque) expect(seen.writes.length + seen.causes.length).toBeGreaterThan(0);
  else expect(seen.writes.map((write) => write.replace(/^[-+]|\/\*\*$/g, '')).sort()).toEqual(writes.toSorted());
  expect(seen.reads.filter((read) => !/:|\?/.test(read))).toEqual(reads);
});
