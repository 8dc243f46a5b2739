import { expect, test } from 'vitest';
import { coveringCards } from '../../../catalog/cards/covering-cards.js';
import { parseCards } from '../../../catalog/cards/hub-cards.js';

const card = (body) => parseCards(`## C1. Core\n${body}\n`)[0];

test.each([
  'Paths: a/**, b/*.{ts,tsx}',
  '- **Paths:** `a/**`, `b/*.{ts,tsx}`',
  '* **Paths**: `a/**` and `b/*.{ts,tsx}`.',
  '**Paths: a/**, b/*.{ts,tsx}**',
  '`Paths: a/**, b/*.{ts,tsx}`',
  '> paths : a/**; b/*.{ts,tsx}  ',
  'Text.\r\nPaths: a/**,\r\n  b/*.{ts,tsx}\r\nMore text.',
  'Paths:\n\n- a/**\n- `b/*.{ts,tsx}` - the views\n- Owner: someone',
  'Path: a/** (old code, mostly)\nPaths: "b/*.{ts,tsx}" <!-- why -->',
  '    Paths: a/** b/*.{ts,tsx}',
  'Paths: a/\\*\\*, b/\\*.{ts,tsx}',
  '### Scope\n1. Paths\uff1a\u00a0a/**, b/*.{ts,tsx}',
])('reads the globs of %j', (body) => {
  expect(card(body).paths.map(({ glob }) => glob)).toEqual(['a/**', 'b/*.{ts,tsx}']);
});

test.each([
  '```\nPaths: a/**\n```',
  '- x\n  ~~~\n  Reuse: a.ts :: f\n  ~~~',
  '<!--\nPaths: a/**\n-->',
  '\n    ## C9. Example\n    Paths: a/**',
  'The Paths: line is optional.',
  'Paths: none\nReuse: <file> :: <name>',
  'Paths:\n## Other\n- a/**',
])('finds no lines in %j', (body) => expect(card(body)).toMatchObject({ paths: [], reuse: [] }));

test('reads Reuse lines with their numbers', () => {
  const { reuse } = card(
    '- **Reuse:** `a.ts :: f` - adds, then b\nReuse:\n- b.ts::B.g, c.ts :: h\n\nReuse: whatever fits',
  );
  expect(reuse.map(({ target, line }) => [target?.file, target?.name, line])).toEqual([
    ['a.ts', 'f', 2],
    ['b.ts', 'B.g', 4],
    ['c.ts', 'h', 4],
    [undefined, undefined, 6],
  ]);
});

test('a section takes in subheadings without an id, and ends at its last text', () => {
  const text =
    '# Hub\r\nIntro\r\n\r\n\r\n\r\n## C1. A\r\nx\r\n### Notes\r\ny\r\n\r\n### C1.1 B\r\n## C2. C\r\nz\r\n\r\n';
  expect(parseCards(text).map(({ line, endLine }) => `${line}-${endLine}`)).toEqual([
    '1-2',
    '6-9',
    '8-9',
    '11-11',
    '12-13',
  ]);
});

test('the most specific card comes first', () => {
  const cards = parseCards(
    '## C1\nPaths: **\n## C2\nPaths: p/core, !p/core/gen\n## C3\nPaths: x/**, p/core/ui/**\n## C4\nPaths: p/core/**/*.sql\n## C5',
  );
  const ids = (file) => coveringCards(cards, file).map(({ id }) => id);
  expect(ids('p/core/ui/a.ts')).toEqual(['C3', 'C2', 'C1']);
  expect(ids('p/core/a.sql')).toEqual(['C4', 'C2', 'C1']);
  expect(ids('p/core/gen/a.ts')).toEqual(['C1']);
  expect(ids('p/core2/a.ts')).toEqual(['C1']);
});
