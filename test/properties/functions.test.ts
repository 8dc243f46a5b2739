import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catalogFunctions } from '../../catalog/functions/catalog-function.js';
import { scriptFunctions } from '../../catalog/functions/parser.lazy.js';
import { namePatterns } from '../../catalog/functions/search/name-rank.js';
import { outlineSource } from '../../catalog/functions/source-file.js';
import { fuzzOptions } from '../support/fuzz.js';

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const camelName = fc
  .array(fc.stringMatching(/^[a-z]{3,8}$/), { minLength: 3, maxLength: 4 })
  .map(([first, ...rest]) => first + rest.map(capital).join(''));

test('the search patterns survive any one slip in a name', () => {
  const slips = [
    (name, at) => name.slice(0, at) + name.slice(at + 1),
    (name, at) => `${name.slice(0, at)}q${name.slice(at)}`,
    (name, at) => `${name.slice(0, at)}q${name.slice(at + 1)}`,
    (name, at) => name.slice(0, at) + name.charAt(at + 1) + name[at] + name.slice(at + 2),
  ];
  fc.assert(
    fc.property(camelName, fc.constantFrom(...slips), fc.nat(), (name, slip, at) => {
      const typed = slip(name, at % name.length);
      expect(name).toMatch(namePatterns(typed)[1]);
    }),
    fuzzOptions(),
  );
});

test('renaming keeps a shape, and using another variable changes it', () => {
  const source = ([f, a, b, c], used) =>
    `function ${f}(${a}, { step: ${b} = 1, size: ${c} }) { return ${a}.map(() => ${f}({ key: ${[a, b, c][used]} })); }`;
  const shape = (names, used) => catalogFunctions('a.ts', scriptFunctions('a.ts', source(names, used)))[0].shape;
  const names = fc.uniqueArray(camelName, { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(names, names, fc.nat(2), fc.nat(2), (one, other, first, second) => {
      expect(shape(one, first) === shape(other, second)).toBe(first === second);
    }),
    fuzzOptions(),
  );
});

test('any text gives an outline or a cause', async () => {
  const pieces = [
    'function f',
    'def f',
    'fn f',
    'func f',
    'class A',
    'export ',
    'default ',
    'const a = ',
    '=>',
    '"""',
    '/*',
    '*/',
    '<<E',
    ...'(){}<>"`#:;.,\n a',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 20 }).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom('ts', 'tsx', 'vue', 'py', 'go', 'rs', 'sh'), text, async (extension, source) => {
      const { outline, cause } = await outlineSource(`a.${extension}`, { text: source });
      if (!outline) expect(cause).toMatch(/^does not parse \(line \d+: /);
      else for (const { line } of outline.functions) expect(line).toBeLessThanOrEqual(source.split('\n').length);
    }),
    fuzzOptions(),
  );
});
