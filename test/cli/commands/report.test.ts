import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeSampleLog } from '../../../bench/report/sample-log.mjs';
import { withProgress } from '../../../cli/output/progress.js';
import { reportPage } from '../../../cli/commands/report/report-page.lazy.js';
import { summarize } from '../../../cli/commands/report/summarize.js';
import { loggedProject, record, runCommand, T0, writes } from '../../support/audit.js';

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const summary = (records, caps = { sessions: 10, entries: 10 }) =>
  summarize(records, () => true, caps, T0 + DAY * 1000);
const counted = (endings) => Object.fromEntries(Object.entries(endings).filter(([, count]) => count > 0));

const A = writes('src/a.ts');
const sheet = { gate: 'preflight-sheet', reason: 'deny-no-sheet' };
const denied = (seconds, fields) => record(seconds, 'deny', { ...sheet, ...A, ...fields });
const passed = (seconds, fields) => record(seconds, 'attempt', { ...A, ...fields });
const released = (seconds, gate = sheet.gate) => record(seconds, 'unlock', { ...A, gate, reason: 'max-deny' });
const scripted = (seconds) =>
  record(seconds, 'warn', { phase: 'after', gate: sheet.gate, reason: 'changed-past-gate', changed: ['src/a.ts'] });

describe('what came of a denial', () => {
  const read = { actions: [{ kind: 'read', path: 'src/a.ts', via: 'tool' }] };
  const commit = { gate: 'commands', command: 'git commit > src/a.ts' };

  test.each([
    ['the same file passes', [denied(0), denied(1), passed(2)], { complied: 2 }],
    ['a large file is read in part', [denied(0, { gate: 'read-guard', ...read }), passed(1, read)], { complied: 1 }],
    [
      'only the sheet is written',
      [denied(0), passed(1, writes('.preflight/state/preflight_s1.md'))],
      { changedCourse: 1 },
    ],
    ['the file is only read', [denied(0), passed(1, read)], { changedCourse: 1 }],
    [
      'only part of a patch passes',
      [denied(0, writes('notes.md', 'src/a.ts')), passed(1, writes('notes.md'))],
      { changedCourse: 1 },
    ],
    ["a forbidden command's output file is written", [denied(0, commit), passed(1)], { changedCourse: 1 }],
    ['another session writes the file', [denied(0), passed(1, { session: 's2' })], { noFurther: 1 }],
    ['the last call is a denial again', [denied(0), passed(1, read), denied(2)], { noFurther: 2 }],
    ['MAX_DENY opens the gate', [denied(0), denied(1), released(2), passed(2)], { released: 2 }],
    ['a script changes the file first', [denied(0), scripted(1), passed(2)], { gotPast: 1 }],
    ['the gate is put in warn mode', [denied(0), record(1, 'warn', sheet), passed(1)], { gotPast: 1 }],
    [
      'another gate warns',
      [denied(0), record(1, 'warn', { gate: 'duplicates', reason: 'deny-duplicate' }), passed(1)],
      { complied: 1 },
    ],
    ['the hooks are switched off', [denied(0), record(MINUTE, 'off')], { gotPast: 1 }],
    [
      'the hooks are switched off much later',
      [denied(0, commit), passed(1), record(HOUR, 'off')],
      { changedCourse: 1 },
    ],
  ])('%s', (_name, records, endings) => {
    expect(counted(summary(records).endings)).toEqual(endings);
  });

  test('a denial by two gates counts once in all and under both, each with its own ending', () => {
    const findings = [{ gate: 'required-reads', reason: 'deny-unread' }, sheet];
    const { denials, endings, gates } = summary([denied(0, { ...findings[0], findings }), released(1), passed(1)]);
    expect([denials, counted(endings)]).toEqual([1, { released: 1 }]);
    expect(gates.map((gate) => [gate.gate, gate.denials, counted(gate.endings), gate.reasons])).toEqual([
      ['required-reads', 1, { complied: 1 }, [{ name: 'deny-unread', count: 1 }]],
      ['preflight-sheet', 1, { released: 1 }, [{ name: 'deny-no-sheet', count: 1 }]],
    ]);
  });

  test('every denial gets one ending, also past the bounds on sessions and open denials', () => {
    const records = Array.from({ length: 24_000 }, (_, i) =>
      denied(i, { session: i % 2 ? 'busy' : `s${i}`, ...writes(`${i}.ts`) }),
    );
    expect(summary(records)).toMatchObject({ sessions: 12_001, denials: 24_000, endings: { noFurther: 24_000 } });
  });
});

test('releases count once an agent and gate, and what got past is listed by the way it took', () => {
  const { releases, gotPast } = summary([
    ...[released(0), passed(0), released(1), passed(1)],
    passed(2, { gate: sheet.gate, reason: 'released', ...writes('src/b.ts') }),
    ...[record(3, 'warn', { gate: 'duplicates' }), passed(3, writes('src/c.ts'))],
    ...[record(4, 'warn', { gate: 'read-guard' }), record(4, 'attempt')],
    passed(5, { gate: sheet.gate, reason: 'none - a new area' }),
    scripted(6),
  ]);
  const files = ({ latest }) => latest.map((incident) => incident.files);
  expect(releases.count).toBe(1);
  expect([gotPast.script, gotPast.release, gotPast.warnMode].map(files)).toEqual([
    ['src/a.ts'],
    ['src/b.ts', 'src/a.ts', 'src/a.ts'],
    ['src/c.ts'],
  ]);
});

describe('time switched off', () => {
  const thrown = (seconds, outcome, fields) =>
    record(seconds, outcome, { phase: 'switch', host: 'cli', session: 'cli', ...fields });
  const until = new Date(T0 + 30 * MINUTE * 1000).toISOString();
  const unjudged = (seconds) => [record(seconds, 'off'), record(seconds, 'off', { phase: 'after' })];

  test.each([
    [
      'off, then on',
      [thrown(0, 'off', { by: 'ci' }), ...unjudged(5), thrown(MINUTE, 'event')],
      [{ ms: 60_000, calls: 1, by: 'ci', open: false }],
    ],
    ['it expires', [thrown(0, 'off', { until }), passed(5 * HOUR)], [{ ms: 1_800_000, open: false }]],
    ['it expires with no call since', [thrown(0, 'off', { until })], [{ ms: 1_800_000, open: false }]],
    ['the file is removed by hand', [thrown(0, 'off'), passed(MINUTE)], [{ ms: 60_000, open: false }]],
    ['it is still off', [thrown(0, 'off')], [{ ms: DAY * 1000, open: true }]],
    [
      'it is thrown by hand',
      [...unjudged(10), ...unjudged(70), passed(HOUR)],
      [{ ms: 60_000, calls: 2, byHand: true }],
    ],
    [
      'it is thrown twice',
      [thrown(0, 'off', { until }), thrown(MINUTE, 'off'), thrown(3 * MINUTE, 'event')],
      [{ ms: 120_000 }, { ms: 60_000 }],
    ],
    ['it is only switched on', [thrown(0, 'event')], []],
  ])('%s', (_name, records, periods) => {
    const { off } = summary(records);
    expect(off.latest).toMatchObject(periods);
    expect(off.ms).toBe(periods.reduce((sum, { ms }) => sum + ms, 0));
  });
});

test('latency counts each run of the hook once', () => {
  const runs = Array.from({ length: 100 }, (_, i) => passed(i, { ms: i + 1, host: i < 90 ? 'claude' : 'codex' }));
  const { latency } = summary([record(0, 'warn', { ms: 1 }), ...runs]);
  expect(latency).toMatchObject({
    runs: 100,
    p50: 50,
    p95: 95,
    p99: 99,
    max: 100,
    hosts: [
      { runs: 90, p50: 45 },
      { host: 'codex', p50: 95 },
    ],
  });
});

test.each([
  [3 * HOUR, 'hour', 4],
  [5 * DAY, 'day', 6],
  [70 * DAY, 'week', 11],
  [730 * DAY, 'month', 25],
])('denials %d seconds apart are charted by %s, with the empty ones between', (seconds, unit, length) => {
  vi.stubEnv('TZ', 'Asia/Kolkata');
  onTestFinished(() => vi.unstubAllEnvs());
  const { overTime } = summary([denied(0), passed(1), denied(seconds)]);
  expect([overTime.unit, overTime.buckets.map(({ denials }) => denials)]).toEqual([
    unit,
    [1, ...Array(length - 2).fill(0), 1],
  ]);
  expect(overTime.buckets[0]).toMatchObject({
    calls: 2,
    byGate: { 'preflight-sheet': 1 },
    start: expect.stringContaining(':30:00'),
  });
});

test('timelines keep the latest sessions, and of a long one its denials and what followed', () => {
  const long = Array.from({ length: 100 }, (_, i) => (i === 20 ? denied(10 + i) : passed(10 + i)));
  const { timelines } = summary([passed(0, { session: 'old' }), passed(1, { session: 'newer' }), ...long], {
    sessions: 2,
    entries: 7,
  });
  expect(timelines.map(({ session, length }) => [session, length])).toEqual([
    ['s1', 100],
    ['newer', 1],
  ]);
  expect(timelines[0].entries.map(({ index }) => index)).toEqual([20, 21, 22, 23, 24, 98, 99]);
});

describe('the command', () => {
  const records = [
    denied(0),
    passed(1, { ms: 40 }),
    denied(2, { source: 'probe', session: 'probe' }),
    denied(3, { session: 's2' }),
  ];

  test('leaves probes out, in the terminal and in JSON', async () => {
    const place = loggedProject(records);
    const { status, stdout } = await runCommand(place, ['report']);
    expect(status).toBe(0);
    expect(stdout).toMatch(/Denials +2 \(67% of calls\)\n +Led to compliance +1 \(50%\); 1 went no further/);
    expect(stdout).toMatch(/s1 +claude .* x\.\n/);
    expect(JSON.parse((await runCommand(place, ['report', '--json'])).stdout)).toMatchObject({
      v: 1,
      sessions: 2,
      calls: 3,
      denials: 2,
    });
    expect(JSON.parse((await runCommand(place, ['report', '--json', '--session', 's2'])).stdout)).toMatchObject({
      calls: 1,
    });
  });

  test('an empty log is said to be empty', async () => {
    const place = loggedProject();
    expect((await runCommand(place, ['report'])).stdout).toContain('No agent calls are logged yet.');
    await runCommand(place, ['report', '--html', 'out/report.html']);
    expect(readFileSync(join(place.root, 'out/report.html'), 'utf8')).toContain('No agent calls are logged yet.');
  });

  test('the page says where timelines are capped', async () => {
    const place = loggedProject();
    writeSampleLog(place.stateDir, { records: 40_000, days: 20 });
    expect(await runCommand(place, ['report', '--html', 'report.html'])).toEqual({
      status: 0,
      stdout: 'Wrote report.html.\n',
      stderr: '',
    });
    const page = readFileSync(join(place.root, 'report.html'), 'utf8');
    expect(page).toMatch(/capped at the latest 200 of \d+ sessions\. A timeline is capped at 100 calls/);
    expect(page).toMatch(/\d+ calls left out/);
    expect(page).not.toMatch(/NaN|undefined|Infinity/);
  });

  test.each([
    [['--html', '.preflight'], 'The page can\'t be written to ".preflight"'],
    [['--route', '--html', 'a.html'], 'not with --html'],
  ])('%j is wrong use', async (args, message) => {
    expect(await runCommand(loggedProject(records), ['report', ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

test.each([
  [true, [expect.stringMatching(/Reading \[#{12}\.{12}\] 50%$/), '\r\x1b[K']],
  [false, []],
])('progress is drawn and wiped on a terminal only (terminal: %s)', async (isTTY, expected) => {
  const written = [];
  const stderr = vi.spyOn(process, 'stderr', 'get').mockReturnValue({ isTTY, write: (text) => written.push(text) });
  vi.stubEnv('TERM', 'xterm');
  await withProgress('Reading', (onProgress) => onProgress(0.5));
  stderr.mockRestore();
  vi.unstubAllEnvs();
  expect(written).toEqual(expected);
});

test("the page's style sheet is the one that its policy allows", () => {
  const page = reportPage({ ...summarize([], () => true, { sessions: 1, entries: 1 }, 0), madeAt: 0, filters: [] });
  const [, style] = /<style>([^]*?)<\/style>/.exec(page);
  expect(page).toContain(`style-src 'sha256-${createHash('sha256').update(style).digest('base64')}'`);
});
