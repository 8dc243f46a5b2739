import { expect, test } from 'vitest';
import { parseSheet } from '../../../gates/preflight-sheet/parse.js';
import { newLineFor, parseNewLines } from '../../../gates/reuse/new-lines.js';

const reasonFor = (name, sheet) => newLineFor(name, parseNewLines(sheet))?.reason;

test.each([
  'NEW: clamp - it must take a bigint',
  '\ufeff# Sheet\r\n\r\nnew : clamp\u00a0\u2014 it must take a bigint  \r\n',
  'NEW\uff1a clamp\uff1a it must take a bigint',
  '- **NEW:** `clamp` \u2013 it must take a bigint',
  '1. **NEW: clamp() -- it must take a bigint**',
  '```\nNEW: src/a.ts :: clamp(value, min, max): it must take a bigint\n```',
  '> NEW: src\\a.ts:12::clamp it must take a bigint',
  'NEW: function clamp in src/a.ts - it must take a bigint',
  'NEW: wrap, clamp and lerp - it must take a bigint',
  'NEW: clamp -\n  it must take\n  a bigint\nUI: none',
  'NEW:\n- wrap - it is for angles\n- clamp - it must take a bigint',
  '  NEW: wrap - it is for angles\n  NEW: clamp - it must take a bigint',
  'NEW: clamp\nNEW: clamp - it must take a bigint',
])('%j gives its reason', (sheet) => expect(reasonFor('clamp', sheet)).toBe('it must take a bigint'));

test.each([
  'NEW: clamp',
  'NEW: clamp - ',
  'NEW: clamp - <why none of those will do>',
  'NEW: clamp - TODO',
  'NEW: clamp (src/a.ts)',
])('%j gives no reason', (sheet) => expect(reasonFor('clamp', sheet)).toBe(''));

test.each([
  'NEW: clampAll - it takes lists',
  'NEW: wrap - unlike clamp, it goes round',
  'NEW: wrap, unlike clamp, goes round',
  'RENEW: clamp - it is old',
  'NEW: <name> - <why>',
  'NEW: Range.clamp - it is a method',
])('%j is not about clamp', (sheet) => expect(reasonFor('clamp', sheet)).toBeUndefined());

test.each(['Range.clamp', 'Range#clamp', 'Range::clamp', 'clamp'])('%s names a method', (name) =>
  expect(reasonFor('Range.clamp', `NEW: ${name} - 범위가 다름`)).toBe('범위가 다름'),
);

test('a NEW line changes nothing in the other lines', () => {
  const sheet = 'DRY: a.ts :: f\nCARD: C3\nUI: none\n';
  expect(parseSheet(`NEW: g - no\n${sheet}NEW: h - no\n`)).toEqual(parseSheet(sheet));
});
