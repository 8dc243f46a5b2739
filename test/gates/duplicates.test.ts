import { expect, test } from 'vitest';
import { testGate } from '../../api/testing.js';
import '../../catalog/functions/parser.lazy.js';
import duplicates from '../../gates/duplicates.js';
import { agentOf, HOSTS } from '../support/agent.js';
import { createProject } from '../support/project.js';
import { relaxTimeLimits } from '../support/in-process/patience.mjs';

relaxTimeLimits();

// The parser is imported above so that loading it, which is slow unbundled, isn't spent from the first case's time.

const ORIGINAL = `export function orderTotal(items: Item[], rate: number): number {
  let total = 0;
  for (const item of items) {
    if (item.taxable) total += item.price * (1 + rate);
    else total += item.price;
  }
  return Math.round(total);
}
`;
const COPY = `export const sumUp = (rows, tax) => {
  // Add it all up.
  let sum = 0
  for (const row of rows)
    if (row.taxable) { sum += row.price * (1 + tax) } else { sum += row.price }
  return Math.round(sum)
}
`;
const OTHER = COPY.replace('Math.round', 'Math.floor');
const UNRELATED = 'export function brandNew(first, second) {\n  return first + second;\n}\n';
const files = { 'src/orders.ts': ORIGINAL, 'src/a.ts': 'export const a = 1;\n' };
const write = (path, content) => ({ write: { path, content } });
const heredoc = (path, content) => `cat > ${path} <<'EOF'\n${content}EOF`;
const wrapped = (head, tail) => `${head}\n${COPY.split('\n').slice(1, -2).join('\n')}\n${tail}\n`;

testGate(duplicates, {
  test,
  files,
  warn: [
    {
      name: 'a renamed, reformatted copy',
      ...write('src/cart.ts', COPY),
      says: ['sumUp in src/cart.ts has the same body as orderTotal in src/orders.ts:1', 'If you are moving it'],
      reason: 'deny-duplicate',
    },
    {
      name: 'a copy added by an edit',
      write: { path: 'src/a.ts', edits: [{ search: '= 1;\n', replacement: `= 1;\n${COPY}` }] },
      says: 'orderTotal',
    },
    { name: 'a copy written by the shell', run: heredoc('src/cart.ts', COPY), says: 'orderTotal' },
    { name: 'a copied file', run: 'cp src/orders.ts src/cart.ts', says: 'src/orders.ts:1' },
    {
      name: 'a copy in the same file',
      ...write('src/orders.ts', COPY + ORIGINAL),
      says: /sumUp .* as orderTotal in src\/orders.ts:8\n(?!.*moving)/,
    },
    {
      name: 'two new twins',
      ...write('src/b.ts', OTHER + OTHER.replace('sumUp', 'again')),
      says: 'again in src/b.ts has the same body as sumUp',
    },
    {
      name: 'a method',
      ...write('src/cart.ts', wrapped('class Cart {\n  sum(rows, tax) {', '}\n}')),
      says: 'Cart.sum',
    },
    {
      name: 'a wrapped function',
      ...write('src/cart.tsx', wrapped('const sum = useCallback(\n  (rows, tax) => {', '}, []);')),
      says: 'orderTotal',
    },
    {
      name: 'a default export',
      ...write('src/cart.js', wrapped('export default (rows, tax) => {', '}')),
      says: 'orderTotal',
    },
    {
      name: 'an original with a BOM and CRLF',
      files: { 'src/orders.ts': `\ufeff${ORIGINAL.replaceAll('\n', '\r\n')}` },
      ...write('src/b.ts', COPY),
    },
    {
      name: 'an original in another package',
      files: { 'packages/cart/package.json': '{}' },
      ...write('packages/cart/sum.ts', COPY),
      says: 'src/orders.ts',
    },
    {
      name: 'an original among many files that share its longest word',
      files: Object.fromEntries(
        Array.from({ length: 120 }, (_, index) => [`src/b${index}.ts`, 'export const taxable = true;\n']),
      ),
      ...write('src/cart.ts', COPY),
      says: 'orderTotal',
    },
    {
      name: 'a copy of a function with inner ones is named once',
      files: { 'src/orders.ts': `function outer() {\n${COPY.replace('export const sumUp', 'const inner')}}` },
      ...write('src/b.ts', `function around() {\n${COPY.replace('export ', '')}}`),
      says: /a function[^\n]*\n- around [^\n]*\nUse/,
    },
  ],
  deny: [{ name: 'in deny mode', options: { mode: 'deny' }, ...write('src/cart.ts', COPY), reason: 'deny-duplicate' }],
  pass: [
    { name: 'another body', ...write('src/cart.ts', OTHER) },
    { name: 'a shared name alone', ...write('src/cart.ts', OTHER.replace('sumUp', 'orderTotal')) },
    {
      name: 'a small function',
      files: {
        'src/orders.ts': 'export function isBlank(text: string): boolean {\n  return text.trim().length === 0;\n}\n',
      },
      ...write(
        'src/b.ts',
        'export function isEmpty(value: string): boolean {\n  return value.trim().length === 0;\n}\n',
      ),
    },
    { name: 'a rename beside an old twin', files: { 'src/twin.ts': ORIGINAL }, ...write('src/orders.ts', COPY) },
    {
      name: 'an edit in place that makes two alike',
      files: { 'src/b.ts': OTHER },
      ...write('src/b.ts', COPY + UNRELATED),
    },
    { name: 'a moved file', files: { 'src/twin.ts': ORIGINAL }, run: 'mv src/orders.ts src/cart.ts' },
    { name: 'a move that deletes the old file', run: `${heredoc('src/cart.ts', COPY)}\nrm src/orders.ts` },
    { name: 'a move that deletes the old folder', run: `${heredoc('packages/cart.ts', COPY)}\nrm -r src` },
    {
      name: 'a move that rewrites the old file',
      run: `${heredoc('src/cart.ts', COPY)}\n${heredoc('src/orders.ts', 'export {};\n')}`,
    },
    {
      name: 'a move whose original went earlier',
      after: [write('src/orders.ts', 'export {};\n')],
      ...write('src/cart.ts', COPY),
    },
    {
      name: 'two writes to one file',
      run: `${heredoc('src/cart.ts', OTHER)}\n${heredoc('src/cart.ts', OTHER + UNRELATED)}`,
    },
    { name: 'a copy in a test', ...write('src/cart.test.ts', COPY) },
    { name: 'a copy in a generated file', ...write('src/cart.ts', `// @generated\n${COPY}`) },
    { name: 'a copy outside the guarded paths', ...write('notes/cart.ts', COPY) },
    ...['src/__tests__/b.ts', 'src/b.spec.ts', 'src/generated/b.ts', 'node_modules/b/index.js'].map((path) => ({
      name: `an original in ${path}`,
      files: { [path]: OTHER },
      ...write('src/cart.ts', OTHER),
    })),
    {
      name: 'an original marked as generated',
      files: { 'src/b.ts': `// Code generated by protoc. DO NOT EDIT.\n${OTHER}` },
      ...write('src/cart.ts', OTHER),
    },
    {
      name: 'an original that git ignores',
      files: { '.gitignore': 'out\n', 'out/b.js': OTHER },
      ...write('src/cart.ts', OTHER),
    },
    { name: 'text that does not parse', ...write('src/cart.ts', `${COPY}function (`) },
    { name: 'a write whose text is unknown', run: 'node make.js > src/cart.ts' },
  ],
});

test.each(HOSTS)('%s is warned through the built hook, and the write lands', (host) => {
  const project = createProject({ config: { version: 1, gates: { duplicates: {} } }, files, git: true });
  const { denied, context } = agentOf(project, host).write('src/cart.ts', COPY);
  expect(denied).toBe(false);
  expect(context).toContain('orderTotal in src/orders.ts:1');
});
