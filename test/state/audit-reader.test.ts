import { appendFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AuditReader } from '../../state/audit-reader.js';
import { appendRecords, dayFile, loggedProject, record, T0 } from '../support/audit.js';
import { writeFiles } from '../support/files.js';

const DAY = 86_400;
const calls = (records) => [...records].map(({ call }) => call);

const readAll = (place, options) => [...new AuditReader(place, options).unread()];

describe('reading the whole log', () => {
  test('a project with no log has no records', () => {
    expect(readAll(loggedProject())).toEqual([]);
  });

  test('reads the days in order, keeps unknown keys and ignores other files', () => {
    const records = [record(0, 'attempt', { later: 'key' }), record(DAY, 'deny', { command: 'echo 먼저' })];
    const place = loggedProject(records.toReversed());
    writeFiles(place.stateDir, {
      'audit/notes.jsonl': JSON.stringify(record(5, 'deny')),
      'audit/2026-03-09.jsonl/x': '',
    });
    expect(readAll(place)).toEqual(records);
  });

  test('skips and counts torn lines and lines that are no record', () => {
    const place = loggedProject([record(0, 'attempt')]);
    const wrong = [
      null,
      [],
      record(1, 'maybe'),
      record(2, 'deny', { v: 2 }),
      record(3, 'deny', { time: 'noon' }),
      record(4, 'deny', { actions: [1] }),
    ];
    appendFileSync(dayFile(place.stateDir), `${wrong.map((value) => JSON.stringify(value)).join('\n')}\n{"v":1,"ti`);
    appendRecords(place.stateDir, [record(9, 'allow')]);
    let bad = 0;
    expect(calls(readAll(place, { onBadLine: () => bad++ }))).toEqual(['c0', 'c9']);
    expect(bad).toBe(7);
  });

  test('reads a file saved with a BOM, CRLF and no last newline', () => {
    const place = loggedProject([record(0, 'attempt')]);
    writeFileSync(
      dayFile(place.stateDir),
      `\uFEFF${JSON.stringify(record(1, 'deny'))}\r\n\r\n${JSON.stringify(record(2, 'deny'))}`,
    );
    expect(calls(readAll(place, { onBadLine: () => expect.unreachable() }))).toEqual(['c1', 'c2']);
  });

  test('reads lines longer than a chunk, and gets past one that is longer than any record', () => {
    const long = record(0, 'attempt', { command: 'é'.repeat(400_000) });
    const place = loggedProject([long]);
    appendFileSync(dayFile(place.stateDir), 'x'.repeat(9_000_000));
    appendRecords(place.stateDir, [record(1, 'allow')]);
    expect(readAll(place)).toEqual([long, record(1, 'allow')]);
  });

  test("merges the launcher's folder by time when the state lives elsewhere", () => {
    const { root } = loggedProject([record(2, 'off'), record(DAY, 'off')]);
    const stateDir = join(root, '.cursor/hooks/.state');
    appendRecords(stateDir, [record(1, 'attempt'), record(3, 'attempt'), record(2 * DAY, 'attempt')]);
    expect(calls(readAll({ root, stateDir }))).toEqual(['c1', 'c2', 'c3', `c${DAY}`, `c${2 * DAY}`]);
  });

  test('reads the folder once when the state folder is a link to the default one', () => {
    const { root, stateDir } = loggedProject([record(0, 'event', { call: null })]);
    symlinkSync(stateDir, join(root, 'link'), 'junction');
    expect(readAll({ root, stateDir: join(root, 'link') })).toHaveLength(1);
  });

  test('yields a call that was delivered twice once', () => {
    const call = { call: 'a', input: 'digest' };
    const place = loggedProject([
      record(0, 'attempt', { ...call, tool: 'Read', input: 'hidden' }),
      record(1, 'attempt', call),
      record(1.1, 'warn', { ...call, gate: 'duplicates' }),
      record(1.2, 'attempt', call),
      record(1.3, 'warn', { ...call, gate: 'duplicates' }),
      record(2, 'attempt', { ...call, session: 'other' }),
      record(600, 'attempt', call),
    ]);
    expect(readAll(place).map(({ time }) => (Date.parse(time) - T0) / 1000)).toEqual([0, 1, 1.1, 2, 600]);
  });

  test('since leaves out earlier records, and progress ends at 1', () => {
    const place = loggedProject([record(0, 'deny'), record(DAY, 'deny'), record(DAY + 9, 'deny')]);
    const shares = [];
    const options = { since: T0 + (DAY + 1) * 1000, onProgress: (share) => shares.push(share) };
    expect(calls(readAll(place, options))).toEqual([`c${DAY + 9}`]);
    expect(shares).toEqual([expect.closeTo(0.5, 1), 1]);
  });
});

describe('AuditReader', () => {
  test('goes on where it stopped, and waits for a torn last line', () => {
    const place = loggedProject([record(0, 'attempt')]);
    const line = JSON.stringify(record(1, 'allow'));
    appendFileSync(dayFile(place.stateDir), line.slice(0, 30));
    const reader = new AuditReader(place);
    expect(calls(reader.unread())).toEqual(['c0']);
    appendFileSync(dayFile(place.stateDir), `${line.slice(30)}\n`);
    appendRecords(place.stateDir, [record(DAY, 'deny')]);
    expect(calls(reader.unread())).toEqual(['c1', `c${DAY}`]);
    expect(calls(reader.unread())).toEqual([]);
  });

  test('a new reader knows a second delivery whose first lies before the saved position', () => {
    const place = loggedProject([record(0, 'deny')]);
    const first = new AuditReader(place);
    expect(calls(first.unread())).toEqual(['c0']);
    appendRecords(place.stateDir, [record(0.1, 'deny', { call: 'c0' }), record(1, 'deny')]);
    expect(calls(new AuditReader(place, {}, first.positions).unread())).toEqual(['c1']);
  });

  test('starts a file again that was replaced by a shorter one', () => {
    const place = loggedProject([record(0, 'deny'), record(1, 'deny')]);
    const reader = new AuditReader(place);
    expect(calls(reader.unread())).toHaveLength(2);
    writeFileSync(dayFile(place.stateDir), '');
    appendRecords(place.stateDir, [record(2, 'deny')]);
    expect(calls(reader.unread())).toEqual(['c2']);
  });
});
