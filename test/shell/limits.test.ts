import vm from 'node:vm';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MIB } from '../../base/text.js';
import { scratchFolder } from '../support/files.js';
import { summarize } from '../support/shell.js';

const root = scratchFolder();
const nest = (open, close, levels) => `${open.repeat(levels)}touch f${close.repeat(levels)}`;
const heredoc = (size, line = 'x\n') => `cat > f <<'E'\n${line.repeat(size / line.length).slice(0, size - 16)}\nE`;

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
  ['the same after a heredoc', `cat <<E\nE\n${'echo "$('.repeat(50_000)}`, /64 levels/],
  ['braces that multiply', `touch ${'{a,b}'.repeat(40)}`, /expands/],
  ['loops that multiply', nest('for i in {1..99}; do ', '; done', 6), /steps/],
  ['a large value used often', `x=a; ${'x=$x$x; '.repeat(19)}for i in {1..999}; do ls $x$i; done`, /steps/],
  ['a variable that doubles', `x=ab; ${'x=$x$x; '.repeat(40)}`, /1 MiB/],
])('%s is past a limit, which is named', (_, command, limit) => {
  expect(summarize(command, root).actions[0]).toEqual({
    kind: 'unknown',
    cause: 'limit',
    detail: expect.stringMatching(limit),
  });
});

describe('when the timer runs out', () => {
  /** Each try is cut off after it has had that many milliseconds of CPU. Then the work runs. */
  function causesAfter(...tries) {
    const timeout = Object.assign(new Error('timed out'), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
    const [run, usage] = [vi.spyOn(vm, 'runInThisContext'), vi.spyOn(process, 'cpuUsage')];
    onTestFinished(() => vi.restoreAllMocks());
    for (const ms of tries)
      run.mockImplementationOnce(() => {
        usage.mockReturnValueOnce({ user: ms * 1000, system: 0 });
        throw timeout;
      });
    return summarize('(touch f)', root).causes;
  }

  test('a busy machine changes nothing', () => expect(causesAfter(5, 900, 1900, 40)).toEqual([]));
  test('a parser that is stuck is a limit', () => expect(causesAfter(5, 2400)).toEqual(['limit']));
});
