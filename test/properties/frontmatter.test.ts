import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listItems } from '../../base/markdown/frontmatter-lines.js';
import { parseFrontmatter } from '../../base/markdown/frontmatter.lazy.js';
import { loadRule } from '../../catalog/rules/load-rule.js';
import { originOf } from '../../catalog/rules/origin.js';
import { scratchFolder, writeFiles } from '../support/files.js';
import { fuzzOptions } from '../support/fuzz.js';

const segment = fc.constantFrom(
  'src',
  '**',
  '*',
  '(auth)',
  '{apps,packages}',
  'My Docs',
  '문서',
  'код',
  '@scope',
  '.github',
  'c#',
);
const fileName = fc.constantFrom('*.ts', '*.{ts,tsx}', '**', 'package.json', '[id].tsx', '*.test.*');
const glob = fc
  .tuple(fc.constantFrom('', '!'), fc.array(segment, { maxLength: 3 }), fileName)
  .map(([not, folders, name]) => not + [...folders, name].join('/'));

const quoted = (globs, quote) => globs.map((each) => quote + each + quote);
const LIST_FORMS = [
  (globs) => globs.join(','),
  (globs) => globs.join(' , '),
  (globs) => `"${globs.join(', ')}"`,
  (globs) => quoted(globs, '"').join(','),
  (globs) => `[${quoted(globs, '"').join(', ')}]`,
  (globs) =>
    `[\n${quoted(globs, "'")
      .map((each) => `  ${each},\n`)
      .join('')}]`,
  (globs) => globs.map((each) => `\n  - ${each}`).join(''),
  (globs) =>
    quoted(globs, '"')
      .map((each) => `\n- ${each} # why`)
      .join(''),
];

const word = fc.constantFrom(
  'Router:',
  '#1',
  '@team',
  '`x`',
  "it's",
  '"a"',
  '먼저',
  'правила',
  '---',
  '[a]',
  '{',
  '*',
  'globs:',
);
const description = fc.array(word, { maxLength: 6 }).map((words) => ['Use', ...words].join(' '));

test('a rule reads the same however it is written and saved', () => {
  const layout = fc.record({
    bom: fc.constantFrom('', '\uFEFF'),
    end: fc.constantFrom('\n', '\r\n', ' \n', '\u00a0\r\n'),
    turn: fc.nat(2),
  });
  fc.assert(
    fc.property(
      fc.array(glob, { maxLength: 4 }),
      fc.constantFrom(...LIST_FORMS),
      description,
      layout,
      (globs, form, text, saved) => {
        const lines = [`description: ${text}`, `globs: ${form(globs)}`, 'alwaysApply: true'];
        lines.push(...lines.splice(0, saved.turn));
        const file =
          saved.bom + ['---', ...lines, '---', 'globs: not this', '---'].join('\n').replaceAll('\n', saved.end);
        const { fields, cause } = parseFrontmatter(file, 'rule.mdc');
        expect({ ...fields, globs: listItems(fields.globs), cause }).toEqual({
          description: text,
          globs,
          alwaysApply: 'true',
        });
      },
    ),
    fuzzOptions(),
  );
});

test('any text gives fields or a cause, and globs that compile', () => {
  const root = scratchFolder();
  const piece = fc.oneof(
    fc.constantFrom('\n', '---', 'globs: ', '__proto__: ', '- ', ...'!*,{}[]()|\\/"\'#&:'),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
      const text = `---\nglobs: ${pieces.join('')}\n---\n`;
      const { fields, cause } = parseFrontmatter(text, 'SKILL.md');
      if (cause) expect(fields).toEqual({});
      const { include = [], exclude = [] } = loadRule(
        writeFiles(root, { 'rule.mdc': text }),
        'rule.mdc',
        originOf('rule.mdc'),
      ).rule;
      for (const source of [...include.map((each) => each.source), ...exclude])
        expect(() => new RegExp(source, 's')).not.toThrow();
    }),
    fuzzOptions(),
  );
});
