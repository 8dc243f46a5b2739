import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  appendRecords,
  dayFile,
  loggedProject,
  record,
  recordsFilledWith,
  runCommand,
  startCommand,
  writes,
} from '../../support/audit.js';
import { writeFiles } from '../../support/files.js';

const DAY = 86_400;
const UUID = '0b5d7c1e-8f44-4a57-9c1d-3e2f6a7b8c9d';
const lines = (text) => text.split('\n').filter(Boolean);
const jsonLines = (text) => lines(text).map((line) => JSON.parse(line));
/** The table's rows, without head and time. */
const rowsOf = (text) =>
  lines(text)
    .slice(1)
    .map((line) => line.split(/ {2,}/).slice(1).join(' | '));
const table = async (records, ...args) => rowsOf((await runCommand(loggedProject(records), ['log', ...args])).stdout);

describe('the table', () => {
  test('joins an attempt to its result, and never shows one alone as success', async () => {
    const shell = { tool: 'Bash', command: 'npm test' };
    expect(
      await table([
        record(0, 'attempt', { call: 'a', ...writes('src/a.ts') }),
        record(1, 'attempt', { call: 'b', ...shell }),
        record(2, 'attempt', { call: 'c', ...writes('src/c.ts') }),
        record(3, 'fail', { call: 'b', ...shell, exit: 2 }),
        record(4, 'allow', { call: 'a' }),
        record(5, 'allow', { call: 'c', session: 's2', ...writes('src/d.ts') }),
        record(6, 'deny', { gate: 'read-only', reason: 'deny-read-only', ...writes('gen/a.ts') }),
      ]),
    ).toEqual([
      's1 | claude | Write | allow | src/a.ts',
      's1 | claude | Bash | fail, exit 2 | npm test',
      's1 | claude | Write | attempt, no result | src/c.ts',
      's2 | claude | Write | allow | src/d.ts',
      's1 | claude | Write | deny | gen/a.ts | [read-only (deny-read-only)]',
    ]);
  });

  test("keeps Cursor's hidden Read apart from the Write that shares its id", async () => {
    const read = { call: 'a', tool: 'Read', actions: [{ kind: 'read', path: 'src/a.ts', via: 'tool' }] };
    const records = [
      record(0, 'attempt', read),
      record(1, 'attempt', { call: 'a', ...writes('src/a.ts') }),
      record(2, 'allow', read),
    ];
    expect(await table(records)).toEqual([
      's1 | claude | Read | allow | src/a.ts',
      's1 | claude | Write | attempt, no result | src/a.ts',
    ]);
  });

  test('shows warnings, releases and changes past a gate on their call, and finds the call by them', async () => {
    const call = { call: 'a', tool: 'Bash', command: 'node fix.mjs' };
    const records = [
      record(0, 'unlock', { ...call, gate: 'required-reads', reason: 'max-deny' }),
      record(0, 'attempt', call),
      record(1, 'allow', { ...call, exit: 0 }),
      record(1, 'warn', {
        ...call,
        phase: 'after',
        gate: 'preflight-sheet',
        reason: 'changed-past-gate',
        changed: ['src/a.ts'],
      }),
      record(2, 'attempt'),
    ];
    const row =
      's1 | claude | Bash | allow, exit 0 | node fix.mjs | [unlock required-reads (max-deny)] | [changed past preflight-sheet: src/a.ts]';
    expect(await table(records, '--outcome', 'warn')).toEqual([row]);
    expect(await table(records, '--gate', 'required-reads')).toEqual([row]);
  });

  test('shows the latest calls across days, and says that there are more', async () => {
    const records = Array.from({ length: 60 }, (_, day) => record(day * DAY, 'deny', writes(`${day}.ts`)));
    const { stdout, stderr } = await runCommand(loggedProject(records), ['log']);
    expect(rowsOf(stdout).map((row) => row.match(/\d+(?=\.ts)/)[0])).toEqual(
      Array.from({ length: 50 }, (_, day) => String(day + 10)),
    );
    expect(stderr).toContain('latest 50 calls');
    expect(await table(records, '--limit', 'all')).toHaveLength(60);
  });

  test('says so when there is nothing to show', async () => {
    expect(await runCommand(loggedProject(), ['log'])).toEqual({
      status: 0,
      stdout: 'No logged call matches.\n',
      stderr: '',
    });
  });
});

describe('--json', () => {
  const records = [
    record(0, 'event', { phase: 'start' }),
    record(1, 'deny', {
      gate: 'a',
      reason: 'x',
      findings: [
        { gate: 'a', reason: 'x' },
        { gate: 'b', reason: 'y' },
      ],
    }),
    record(2, 'attempt', { session: 's10', host: 'cursor' }),
    record(3, 'allow', { session: UUID }),
    record(4, 'attempt', { session: `${UUID}-agent7`, parent: UUID }),
    record(DAY, 'deny', { source: 'probe' }),
  ];

  test.each([
    ['', [1, 2, 3, 4, 5]],
    ['--all', [0, 1, 2, 3, 4, 5]],
    ['--outcome event', [0]],
    ['--outcome allow,deny', [1, 3, 5]],
    ['--session s1', [1, 5]],
    [`--session ${UUID}`, [3, 4]],
    ['--session 0b5d7c1e', [3, 4]],
    ['--session 0b5d7c1e/ent7', [4]],
    ['--gate b', [1]],
    ['--host cursor', [2]],
    ['--source probe', [5]],
    ['--since 2026-03-03', [5]],
    ['--since 2026-03-02T10:00:03+01:00', [3, 4, 5]],
    ['--outcome attempt --limit 1', [4]],
  ])('%j prints the matching records as logged', async (flags, wanted) => {
    const { stdout } = await runCommand(loggedProject(records), ['log', '--json', ...flags.split(' ').filter(Boolean)]);
    expect(jsonLines(stdout)).toEqual(wanted.map((index) => records[index]));
  });

  test('--since takes a duration', async () => {
    const [old, recent] = [3, 1].map((hours) =>
      record(hours, 'deny', { time: new Date(Date.now() - hours * 3_600_000).toISOString() }),
    );
    expect(
      jsonLines((await runCommand(loggedProject([old, recent]), ['log', '--json', '--since', '2h'])).stdout),
    ).toEqual([recent]);
  });

  test('tells of a torn line on stderr only', async () => {
    const place = loggedProject([records[1]]);
    appendFileSync(dayFile(place.stateDir), '{"v":1,\n');
    const { status, stdout, stderr } = await runCommand(place, ['log', '--json']);
    expect([status, jsonLines(stdout), stderr]).toEqual([0, [records[1]], expect.stringContaining('Skipped 1 line ')]);
  });

  test("--user reads the personal policy's log", async () => {
    const home = writeFiles(join(process.env.XDG_CONFIG_HOME, 'preflight'), {
      'config.json': { version: 1, gates: {} },
    });
    appendRecords(join(home, 'state'), [records[2]]);
    expect(jsonLines((await runCommand(loggedProject([records[1]]), ['log', '--json', '--user'])).stdout)).toEqual([
      records[2],
    ]);
  });
});

test.each([
  ['--outcome', 'denied'],
  ['--source', 'me'],
  ['--host', 'claud'],
  ['--limit', '0'],
  ['--since', 'lunch'],
  ['--since', '2026-02-30'],
])('%s %s is wrong use', async (flag, value) => {
  const { status, stderr } = await runCommand(loggedProject(), ['log', flag, value]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(`${flag} takes .*"${value}"`)]);
});

test.each(['log', 'log --json', 'report', 'report --json'])(
  "control characters can't alter the output of %s",
  async (command) => {
    const place = loggedProject(recordsFilledWith('a\x1b[2J\x9b\r\n\x07\u202eb'));
    const { stdout } = await runCommand(place, command.split(' '));
    expect(stdout).toContain('a\\u001b[2J\\u009b');
    expect([...stdout].filter((character) => '\x1b\x9b\r\x07\u202e'.includes(character))).toEqual([]);
  },
);

describe('--follow', () => {
  function following(place, ...args) {
    const { child, output, ended } = startCommand(place, ['log', '--follow', ...args]);
    onTestFinished(() => child.kill() && ended);
    return (check) => vi.waitFor(() => check(output.stdout), { timeout: 60_000 });
  }

  test('prints each record once, across midnight and a line that comes in two parts', async () => {
    const records = [record(0, 'deny'), record(1, 'deny'), record(DAY, 'deny'), record(DAY + 1, 'deny')];
    const place = loggedProject([records[0]]);
    const line = JSON.stringify(records[1]);
    appendFileSync(dayFile(place.stateDir), line.slice(0, 40));
    const until = following(place, '--json');
    await until((text) => expect(jsonLines(text)).toHaveLength(1));
    appendFileSync(dayFile(place.stateDir), `${line.slice(40)}\n`);
    appendRecords(place.stateDir, records.slice(2));
    await until((text) => expect(jsonLines(text)).toEqual(records));
  });

  test('shows a slow call while it runs, and again with its result', async () => {
    const place = loggedProject();
    const until = following(place);
    appendRecords(place.stateDir, [record(0, 'deny')]);
    await until((text) => expect(rowsOf(text)).toHaveLength(1));
    appendRecords(place.stateDir, [record(1, 'attempt', { command: 'npm test' })]);
    await until((text) => expect(rowsOf(text)[1]).toContain('attempt, no result | npm test'));
    appendRecords(place.stateDir, [record(9, 'fail', { call: 'c1', exit: 1 })]);
    await until((text) => expect(rowsOf(text).slice(2)).toEqual(['s1 | claude | Write | fail, exit 1 | npm test']));
  });
});
