import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Journal } from '../../state/journal.js';
import { PACKAGE_ROOT, scratchFolder } from '../support/files.js';

function append(path, key, value) {
  const journal = new Journal(path);
  journal.add(key, value);
  expect(journal.flush()).toBe(true);
  return journal;
}

test('a long journal goes on in parts, and each key keeps its order', () => {
  const folder = scratchFolder();
  const path = `${folder}/a.jsonl`;
  for (let number = 0; number < 2000; number++) append(path, `key ${number % 100}`, number);
  const expected = Array.from({ length: 20 }, (_, round) => round * 100 + 7);
  expect(readdirSync(folder).length).toBeGreaterThan(16);
  expect(new Journal(path).all('key 7')).toEqual(expected);
  expect(append(path, 'key 7', 'new').all('key 7')).toEqual([...expected, 'new']);
});

test('a key is matched whole, and never inside a value', () => {
  const path = `${scratchFolder()}/a.jsonl`;
  append(path, 'file 한글"', 1);
  append(path, 'file 한글" 2', { key: 'file 한글"', value: 2 });
  expect(new Journal(path).all('file 한글"')).toEqual([1]);
});

test('a line that was altered is dropped, even if it is still JSON', () => {
  const path = `${scratchFolder()}/a.jsonl`;
  for (const value of [10, 20, 30]) append(path, 'k', value);
  writeFileSync(path, readFileSync(path, 'utf8').replace(':20,', ':21,'));
  expect(new Journal(path).all('k')).toEqual([10, 30]);
});

test('a journal of format 1 opens whole, parts included', () => {
  const folder = scratchFolder();
  const fixture = join(PACKAGE_ROOT, 'test/fixtures/release-0.1.0/journal');
  cpSync(fixture, folder, { recursive: true });
  // Blank lines stand in for the facts that filled the first file.
  writeFileSync(`${folder}/a.jsonl`, '\n'.repeat(32 * 1024), { flag: 'a' });
  const journal = new Journal(`${folder}/a.jsonl`);
  expect([journal.all('file 규칙.md'), journal.last('compacted')]).toEqual([
    [{ wrote: true }, { lines: [{ from: 1 }] }],
    5,
  ]);
});
