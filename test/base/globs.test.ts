import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileGlobs } from '../../base/compile-globs.js';
import { matchesGlobs } from '../../base/globs.js';

test('the short cuts for usual globs agree with their regular expressions', () => {
  const names = ['a', 'b', 'a.ts', '.ts', 'a.d.ts', 'a.config.js', 'ts', '.a', '..', '', 'a\n.ts'];
  const wild = ['**', '**', '*', '*.ts', '*.{ts,js}', '*.d.ts', '*.config.*', '{a,b}', 'a?', '@(a|b)', 'a', 'b'];
  const path = (parts) => fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 3 }).map((x) => x.join('/'));
  fc.assert(
    fc.property(path(wild), path(wild), fc.array(path(names), { minLength: 20 }), (include, exclude, files) => {
      const globs = compileGlobs([include, `!${exclude}`]);
      const plain = { include: globs.include.map(({ base, source }) => ({ base, source })), exclude: globs.exclude };
      const matched = (set) => files.filter((file) => matchesGlobs(set, file));
      expect(matched(globs)).toEqual(matched(plain));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
