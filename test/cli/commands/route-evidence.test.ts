import { describe, expect, test } from 'vitest';
import { fingerprint } from '../../../cli/commands/review/receipt.js';
import { reviewFiles } from '../../../cli/commands/review/review-command.js';
import { RouteEvidence } from '../../../cli/commands/review/route-evidence.js';
import { scratchFolder, writeFiles } from '../../support/files.js';

const at = (second) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();
const COMMAND = 'npx preflight review doc.md --out report.json';

const before = (second, call, outcome = 'attempt') => ({ ...call, time: at(second), phase: 'before', outcome });
const after = (second, call, outcome = 'allow') => ({ ...call, time: at(second), phase: 'after', outcome });
const done = (second, call) => [before(second, call), after(second + 2, call)];
const run = { tool: 'Bash', command: COMMAND, actions: [{ kind: 'run', program: 'preflight', args: [] }] };
const read = (path) => ({ tool: 'Read', actions: [{ kind: 'read', path, via: 'tool' }] });
const FOLLOWED = [...done(10, run), ...done(20, read('report.json'))];

/** The checks that don't say yes. */
function doubts(records, files = {}, receiptAt = 11) {
  const root = scratchFolder({ 'doc.md': '# A\n' });
  const receipt = {
    program: 'preflight review',
    programVersion: '1',
    time: at(receiptAt),
    sha256: fingerprint(`${root}/doc.md`),
  };
  writeFiles(root, { 'report.json': { version: 1, receipt }, ...files });
  const checks = new RouteEvidence(root, reviewFiles(COMMAND, root), records).checks();
  return Object.fromEntries(
    checks.filter(({ status }) => status !== 'yes').map(({ check, status }) => [check, status]),
  );
}

describe('evidence of a route', () => {
  test.each([
    ['followed', FOLLOWED, {}],
    ['followed after a denied read', [before(1, read('doc.md'), 'deny'), ...FOLLOWED], {}],
    [
      'findings reported as a failure',
      [before(10, run), after(12, { ...run, exit: 1 }, 'fail'), ...done(20, read('report.json'))],
      {},
    ],
    ['never run', done(20, read('report.json')), { 'program-run': 'no', 'report-written': 'no', 'report-read': 'no' }],
    [
      'no results reported',
      [before(10, run), before(20, read('report.json'))],
      { 'program-run': 'unknown', 'report-read': 'unknown' },
    ],
    ['the report read first', [...done(1, read('report.json')), ...done(10, run)], { 'report-read': 'no' }],
    ['the document read', [...FOLLOWED, ...done(30, read('doc.md'))], { 'no-direct-read': 'no' }],
    ['a search let through', [...FOLLOWED, ...done(30, { tool: 'Grep' })], { 'no-direct-read': 'unknown' }],
    [
      'a search joined to the run',
      [...done(10, { ...run, command: `${COMMAND}; grep . doc.md` }), ...FOLLOWED.slice(2)],
      { 'no-direct-read': 'unknown' },
    ],
    [
      'another document reviewed too',
      [...FOLLOWED, ...done(30, { ...run, command: 'preflight review b.md --out b.json' })],
      {},
    ],
    ['the hooks off', [before(1, {}, 'off'), ...FOLLOWED], { 'no-direct-read': 'unknown' }],
    [
      'the report edited',
      [...FOLLOWED, ...done(30, { tool: 'Edit', actions: [{ kind: 'write', path: 'report.json' }] })],
      { 'report-written': 'no' },
    ],
  ])('%s', (_, records, expected) => expect(doubts(records)).toEqual(expected));

  test('a changed document', () =>
    expect(doubts(FOLLOWED, { 'doc.md': '# B\n' })).toEqual({ 'fingerprint-unchanged': 'no' }));
  test('an old report', () => expect(doubts(FOLLOWED, {}, 5)).toEqual({ 'report-written': 'no' }));
  test('a later report', () => expect(doubts(FOLLOWED, {}, 50)).toEqual({ 'report-written': 'unknown' }));
  test('a torn report', () => {
    expect(doubts(FOLLOWED, { 'report.json': '{"ver' })).toEqual({
      'report-written': 'no',
      'fingerprint-unchanged': 'unknown',
    });
  });
});

test.each([
  ['preflight review "my doc.md" --require "A,B" --out r.json', true],
  ["pnpm exec preflight review --out=r.json --require 'A; B' my\\ doc.md && echo ok", true],
  ["node node_modules/preflight-gate/dist/preflight.cjs review './my doc.md' --out r.json", true],
  ['preflight review "my doc.md"; other --out r.json', false],
  ['echo "preflight review my --out r.json"', false],
])('the files of %s', (command, isReview) => {
  const root = scratchFolder();
  expect(reviewFiles(command, root)).toEqual(
    isReview ? { document: `${root}/my doc.md`, report: `${root}/r.json` } : undefined,
  );
});
