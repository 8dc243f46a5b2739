import vm from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MIB } from '../../base/text.js';
import { scratchFolder } from '../support/files.js';
import { summarize } from '../support/shell.js';

const root = scratchFolder();
const nest = (open, close, levels) => `${open.repeat(levels)}touch f${close.repeat(levels)}`;
const heredoc = (size, line = 'x\n') => `cat > f <<'E'\n${line.repeat(size / line.length).slice(0, size - 16)}\nE`;

/** The other limits must give the same answer on a busy machine, where the time limit could come first. */
function liftTimeLimit() {
  const { runInThisContext } = vm;
  const spy = vi.spyOn(vm, 'runInThisContext').mockImplementation((code) => runInThisContext(code));
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ['1 MiB', heredoc(MIB)],
  ['64 substitutions', nest('echo $(', ')', 64)],
  ['64 subshells', nest('( ', ' )', 64)],
  ['64 conditions', nest('if :; then ', '; fi', 64)],
  ['a heredoc full of unclosed substitutions', heredoc(400_000, '"$(\n')],
  ['a heredoc full of substitutions that run', `cat > f <<E\n${'$(date)\n'.repeat(2000)}E`],
  ['a long count', 'for i in {1..99999999}; do touch f; done'],
  [
    'a short line that is much work',
    'l="1 2 3 4 5 6 7"; for a in $l; do for b in $l; do for c in $l; do touch f; done; done; done',
  ],
  ['a recursive function', 'f() { touch f; f; f; }; f'],
])('%s is within the limits', (_, command) => {
  liftTimeLimit();
  const { causes, writes } = summarize(command, root);
  expect(causes).not.toContain('limit');
  expect(writes).toEqual(['f']);
});

test.each([
  ['1 MiB and a byte', `${heredoc(MIB)}\n`, /1 MiB/],
  ['65 substitutions', nest('echo $(', ')', 65), /64 levels/],
  ['65 subshells', nest('( ', ' )', 65), /64 levels/],
  ['5,000 groups', nest('{ ', '; }', 5000), /64 levels/],
  ['65 evals', nest('eval ', '', 65), /64 levels/],
  ['65 wrappers', nest('env ', '', 65), /64 levels/],
  ['65 PowerShell groups', `Write-Host ${nest('(', ')', 65)}`, /64 levels/],
  ['400 KB of unclosed "$(', 'echo "$('.repeat(50_000), /64 levels/],
  ['the same after a heredoc', `cat <<E\nE\n${'echo "$('.repeat(50_000)}`, /intricate|64 levels/],
  ['braces that multiply', `touch ${'{a,b}'.repeat(40)}`, /expands/],
  ['loops that multiply', nest('for i in {1..99}; do ', '; done', 6), /steps|intricate/],
  ['a large value used often', `x=a; ${'x=$x$x; '.repeat(19)}for i in {1..999}; do ls $x$i; done`, /steps|intricate/],
  ['a variable that doubles', `x=ab; ${'x=$x$x; '.repeat(40)}`, /1 MiB/],
])('%s is refused, naming the limit', (_, command, limit) => {
  if (!limit.test('intricate')) liftTimeLimit();
  expect(summarize(command, root).actions).toEqual([
    { kind: 'unknown', cause: 'limit', detail: expect.stringMatching(limit) },
  ]);
});
