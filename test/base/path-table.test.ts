import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileGlobs, globProblem, namesIn } from '../../base/compile-globs.js';
import { matchesGlobs } from '../../base/globs.js';
import { PathTable } from '../../base/path-table.js';

const tableOf = (patterns) => new PathTable(PathTable.of(patterns, (pattern) => [namesIn(pattern)]).bytes);

test('a lookup gives, in order, the items for its path and those for any path, and no others', () => {
  const table = tableOf(['packages/b/**', '**/*.ts', 'packages/a/**', '**/é/**', 'packages/a', 'packages/ab/**']);
  expect(table.near('packages/a/é/x.ts')).toEqual(['**/*.ts', 'packages/a/**', '**/é/**', 'packages/a']);
  expect(table.near()).toEqual(['**/*.ts']);
  expect(table.all()).toHaveLength(6);
});

test('lookups give the same after so many that the whole directory is read', () => {
  const patterns = Array.from({ length: 200 }, (_, index) => `packages/p${index}/**`);
  const table = tableOf([...patterns, '**']);
  for (const pattern of patterns) expect(table.near(pattern.replace('**', 'a.ts'))).toEqual([pattern, '**']);
});

test('an empty table has nothing', () => {
  expect([tableOf([]).all(), tableOf([]).near('a/b')]).toEqual([[], []]);
});

test('a lookup misses no glob that matches', () => {
  const names = ['a', 'b', 'a.ts', '(a)', 'a b', '.a'];
  const wild = ['*', '**', '*.ts', 'a*', '?', '{a,b}', '{a/b/a,b}', '[ab]', '@(a|b)', '!(a)', '"a"', 'a|b', '.', '{a'];
  const path = (parts) => fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 }).map((x) => x.join('/'));
  const globs = fc.array(path([...names, ...wild]).filter((glob) => !globProblem(glob) && !glob.startsWith('!')));
  fc.assert(
    fc.property(globs, fc.array(path(names), { minLength: 10 }), (patterns, files) => {
      const [table, compiled] = [tableOf(patterns), new Map(patterns.map((each) => [each, compileGlobs([each])]))];
      for (const file of files) {
        const matches = (pattern) => matchesGlobs(compiled.get(pattern), file);
        expect(table.near(file).filter(matches)).toEqual(patterns.filter(matches));
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
