import { expect, test } from 'vitest';
import { formatDuration, parseDuration } from '../../../cli/arguments/duration.js';

test.each([
  ['45s', 45],
  ['30m', 1800],
  [' 2H ', 7200],
  ['1.5h', 5400],
  ['1h30m', 5400],
  ['1 hour 30 min', 5400],
  ['7d', 604_800],
  ['2 weeks', 1_209_600],
])('%j is %d seconds', (text, seconds) => {
  expect(parseDuration(text)).toBe(seconds * 1000);
});

test.each(['', '30', '0m', '-5m', 'm', '5ms', '1 month', '1h30', 'in 2h', '99999999999999d'])(
  '%j is no duration',
  (text) => {
    expect(parseDuration(text)).toBeUndefined();
  },
);

test('a duration is shown in two units at most', () => {
  expect([0, 400, 45_000, 59_900, 7_510_000, 259_260_000].map(formatDuration)).toEqual([
    '0s',
    '0s',
    '45s',
    '1m',
    '2h 5m',
    '3d',
  ]);
});
