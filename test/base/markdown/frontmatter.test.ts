import { describe, expect, test } from 'vitest';
import { listItems } from '../../../base/markdown/frontmatter-lines.js';
import { parseFrontmatter } from '../../../base/markdown/frontmatter.lazy.js';

const mdc = (lines) => parseFrontmatter(`---\n${lines}\n---\nBody\n`, 'rule.mdc').fields;

describe('a .mdc file', () => {
  test.each([
    ['globs: *.ts,*.tsx', ['*.ts', '*.tsx']],
    ['globs:*.ts, *.tsx,', ['*.ts', '*.tsx']],
    ['globs: [\n  "*.ts",\n  \'*.tsx\', # views\n]', ['*.ts', '*.tsx']],
    ['globs:\n- *.ts\n# a comment\n- "*.tsx"\nalwaysApply: false', ['*.ts', '*.tsx']],
    ['globs: >-\n  *.ts,\n  *.tsx', ['*.ts', '*.tsx']],
    ['globs: “*.ts”, “*.tsx”', ['*.ts', '*.tsx']],
    ['globs: *.ts *.tsx;*.js; **/*.css', ['*.ts', '*.tsx', '*.js', '**/*.css']],
    ['globs: *.{ts, tsx}', ['*.{ts,tsx}']],
    ['globs: [*.ts]', ['*.ts']],
    ['globs: [id]/*.[ch]', ['[id]/*.[ch]']],
    ['globs: !dist/**', ['!dist/**']],
    ['globs: My Docs/**', ['My Docs/**']],
    ['globs:', []],
    ['globs: []', []],
    ['globs: ""', []],
    ['globs: null', []],
    ['description: |\n  globs: *.ts', []],
  ])('%j', (lines, globs) => expect(listItems(mdc(lines).globs)).toEqual(globs));

  test.each([
    ['Router: loaders and #1 pitfall', 'Router: loaders and #1 pitfall'],
    ['"Quoted: \\"text\\""', 'Quoted: "text"'],
    ['"One" or "two"', '"One" or "two"'],
    ['@scope/name 먼저 읽으세요', '@scope/name 먼저 읽으세요'],
  ])('description: %s', (written, value) => expect(mdc(`description: ${written}`).description).toBe(value));

  test('may start with a blank line', () =>
    expect(parseFrontmatter('\n---\na: b\n---', 'r.mdc').fields).toEqual({ a: 'b' }));
});

describe('any other file', () => {
  const parse = (text) => parseFrontmatter(text, 'SKILL.md');

  test('is YAML, with or without a BOM, CRLF and trailing spaces', () => {
    expect(parse('\uFEFF--- \r\nname: a\r\ntags: [b]\r\n--- \r\n')).toEqual({
      present: true,
      fields: { name: 'a', tags: ['b'] },
    });
    expect(parse('---\n---\n')).toEqual({ present: true, fields: {} });
    expect(parse('# Title\n---\nname: a\n---\n')).toEqual({ present: false, fields: {} });
  });

  test.each([
    ['---\nname: a\ndescription: Use when: x\n---\n', 'near line 3, `description: Use when: x`'],
    ['---\nname: a\nname: b\n---\n', 'duplicated mapping key'],
    ['---\nname: a\n', 'no closing'],
    ['\n---\nname: a\n---\n', 'line 1'],
    ['---\njust words\n---\n', 'not "name: value" lines'],
    ['---\na: !!js/function "function () {}"\n---\n', 'not valid YAML'],
  ])('%j has its fault named, every time', (text, cause) => {
    expect([parse(text).cause, parse(text).cause]).toEqual([
      expect.stringContaining(cause),
      expect.stringContaining(cause),
    ]);
  });

  test.each(['js', 'JS', 'javascript', ' js', 'JavaScript '])('---%s is not run', (language) => {
    expect(parse(`---${language}\n{ a: (globalThis.ranFrontmatter = true) }\n---\n`).cause).toContain('only YAML');
    expect(globalThis.ranFrontmatter).toBeUndefined();
  });
});
