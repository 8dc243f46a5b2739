import { existsSync, lutimesSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import lockfile from 'proper-lockfile';
import { pruneState } from '../../state/prune.lazy.js';
import { appendRecords, dayFile, loggedProject, record, T0 } from '../support/audit.js';
import { scratchFolder } from '../support/files.js';

const DAY = 86_400;
const JOURNAL = '\n{"v":1,"key":"greeted","value":true}\n';

function makeOld(path, days) {
  const time = Date.now() / 1000 - days * DAY;
  lutimesSync(path, time, time);
}

/** `ages` gives each file's idle days. A `.jsonl` file holds a journal unless `contents` says otherwise. */
function stateFolder(ages, contents = {}) {
  const folder = scratchFolder(Object.fromEntries(Object.keys(ages).map((name) => [name, contents[name] ?? JOURNAL])));
  for (const [name, days] of Object.entries(ages)) makeOld(join(folder, name), days);
  return folder;
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();

test('a session goes when its journal and sheet have both been idle for 30 days', async () => {
  const kept = {
    'preflight_busy.md': 90,
    'preflight_edited.md': 1,
    'sessions/busy.jsonl': 29,
    'sessions/edited.jsonl': 90,
  };
  const folder = stateFolder({
    ...kept,
    'sessions/idle.jsonl': 31,
    'preflight_idle.md': 40,
    'sessions/bare.jsonl': 31,
    'preflight_orphan.md': 31,
  });
  await pruneState(folder, undefined);
  expect(filesIn(folder)).toEqual(Object.keys(kept));
});

test('the parts of a long journal stay or go with it', async () => {
  const kept = {
    'preflight_long.md': 90,
    'sessions/long.17.jsonl': 1,
    'sessions/long.3.jsonl': 90,
    'sessions/long.jsonl': 90,
  };
  const folder = stateFolder({
    ...kept,
    'sessions/idle.jsonl': 40,
    'sessions/idle.0.jsonl': 31,
    'sessions/idle.31.jsonl': 35,
  });
  await pruneState(folder, undefined);
  expect(filesIn(folder)).toEqual(Object.keys(kept));
});

test("the switch, backups, caches and other people's files stay, however old", async () => {
  const foreign = { 'sessions/chat.jsonl': '{"role":"user"}\n', 'audit/2020-01-01.jsonl': '{"event":"login"}\n' };
  const names = [
    'HOOKS_OFF',
    'policy.snapshot',
    'backups/hooks.json',
    'cache/rules-1.jsonl',
    'audit/export-ab.json',
    'notes.md',
    'draft.tmp',
    'db.12.tmp',
  ];
  const all = [...names, 'preflight_dir.md/a', ...Object.keys(foreign)];
  const folder = stateFolder(Object.fromEntries(all.map((name) => [name, 400])), foreign);
  makeOld(join(folder, 'preflight_dir.md'), 400);
  await pruneState(folder, 1);
  expect(filesIn(folder)).toEqual(all.sort());
});

test('a linked folder is not entered', async () => {
  const [elsewhere, folder] = [stateFolder({ 'old.jsonl': 400 }), scratchFolder()];
  symlinkSync(elsewhere, join(folder, 'sessions'), 'junction');
  await pruneState(folder, 1);
  expect(filesIn(elsewhere)).toEqual(['old.jsonl']);
});

test('our temporary files go after a day', async () => {
  const folder = stateFolder({
    'policy.snapshot.12.tmp': 2,
    'cache/rules-ab1.jsonl.7.tmp': 2,
    'audit/export-ab.json.9.tmp': 2,
    'policy.snapshot.13.tmp': 0,
  });
  await pruneState(folder, undefined);
  expect(filesIn(folder)).toEqual(['policy.snapshot.13.tmp']);
});

test("audit days stay until all of the day is older than retainDays, the launcher's too", async () => {
  vi.setSystemTime(T0 + 10 * DAY * 1000);
  onTestFinished(() => vi.useRealTimers());
  const days = [2, 3, 10].map((day) => record(day * DAY, 'deny'));
  const { root, stateDir: launchers } = loggedProject(days);
  const stateDir = join(root, 'moved');
  appendRecords(stateDir, days);
  const present = () => [stateDir, launchers].map((folder) => days.map((day) => existsSync(dayFile(folder, day))));
  await pruneState(stateDir, undefined, join(root, '.preflight'));
  expect(present()).toEqual([
    [true, true, true],
    [true, true, true],
  ]);
  await pruneState(stateDir, 7, join(root, '.preflight'));
  expect(present()).toEqual([
    [false, true, true],
    [false, true, true],
  ]);
});

test('it gives way to another process that is pruning', async () => {
  const folder = stateFolder({ 'sessions/idle.jsonl': 31 });
  const release = lockfile.lockSync(join(folder, 'preflight-prune'), { realpath: false, stale: 2000 });
  onTestFinished(() => release());
  await expect(pruneState(folder, 1)).rejects.toThrow('locked by another process');
  expect(filesIn(folder)).toEqual(['sessions/idle.jsonl']);
});

test('it creates no state folder', async () => {
  const folder = join(scratchFolder(), 'state');
  await pruneState(folder, 1);
  expect(existsSync(folder)).toBe(false);
});

test("the personal index of a project goes after 30 idle days, and a project's own never does", async () => {
  const ages = { 'cache/search-index-busy.bin': 29, 'cache/search-index-idle.bin': 31, 'cache/search-index.bin': 90 };
  const contents = Object.fromEntries(Object.keys(ages).map((name) => [name, 'preflight search index 2\n']));
  const folder = stateFolder({ ...ages, 'cache/search-index-theirs.bin': 90 }, contents);
  await pruneState(folder);
  expect(filesIn(folder)).toEqual([
    'cache/search-index-busy.bin',
    'cache/search-index-theirs.bin',
    'cache/search-index.bin',
  ]);
});
