import { test } from 'vitest';
import { testGate } from '../../api/testing.js';
import '../../catalog/functions/parser.lazy.js';
import reuse from '../../gates/reuse.js';
import { relaxTimeLimits } from '../support/in-process/patience.mjs';
import { FILES, REWRITES, UNRELATED } from './reuse/samples.js';

relaxTimeLimits();

const write = (path, content) => ({ write: { path, content } });
const edit = (path, search, replacement) => ({ write: { path, edits: [{ search, replacement }] } });
const adding = (name) => write('src/new.tsx', REWRITES[name]);
const commented = (comment) => write('src/new.ts', `${comment}\n${REWRITES.sumUp}`);
const ORDER_TOTAL = FILES['src/orders.ts'];

testGate(reuse, {
  test,
  files: FILES,
  warn: [
    {
      name: 'a rewrite passes, with the original as a DRY line',
      ...adding('sumUp'),
      reason: 'similar-function',
      says: [
        'DRY: src/orders.ts :: orderTotal  # (items: Item[]): number [exported] The price of an order, with tax.\n',
        'use it and remove yours',
        /preflight_.*\.md:\nNEW: sumUp - <why/,
      ],
    },
  ],
});

testGate(reuse, {
  test,
  files: FILES,
  options: { when: 'write' },
  deny: [
    { name: 'a rewrite', ...adding('sumUp'), reason: 'deny-similar-function', says: 'use it instead' },
    { name: 'a small helper', ...adding('sleep'), says: 'DRY: src/time.ts :: sleep' },
    { name: 'a one-line helper', ...adding('clamp'), says: [/:: clamp .*\[not exported/, 'export or move it'] },
    { name: 'a component', ...adding('LoadingSpinner'), says: 'DRY: src/ui/Spinner.tsx :: Spinner' },
    { name: 'a hook', ...adding('useDebouncedValue'), says: 'DRY: src/ui/hooks.ts :: useDebounce' },
    { name: 'by an edit', ...edit('src/a.ts', 'export const a', `${REWRITES.sumUp}export const a`) },
    { name: 'by a heredoc', run: `cat > src/new.ts <<'EOF'\n${REWRITES.sumUp}EOF` },
    { name: 'a copy that may be a move', ...write('src/new.ts', ORDER_TOTAL), says: ['same body', 'To move it'] },
    { name: 'a comment with no reason', ...commented('// preflight-ignore reuse'), says: 'only with a reason' },
    {
      name: 'a comment left unfilled',
      ...commented('// preflight-ignore reuse: <reason>'),
      says: 'only with a reason',
    },
    { name: "another gate's comment", ...commented('// preflight-ignore duplicates: on purpose') },
    { name: "another function's comment", ...commented(`// preflight-ignore reuse: on purpose\n${UNRELATED}`) },
    { name: 'a comment that only mentions it', ...commented('// Never use preflight-ignore reuse: it hides things') },
  ],
  pass: [
    { name: 'an unrelated function', ...write('src/new.ts', UNRELATED) },
    { name: 'no function', ...write('src/new.ts', 'export const limit = { rows: 100, columns: 2000 };\n') },
    { name: 'a test', ...write('src/new.test.ts', REWRITES.sumUp) },
    { name: 'an unguarded file', ...write('tools/new.ts', REWRITES.sumUp) },
    ...[
      '// preflight-ignore reuse: the worker has no imports',
      '/* preflight-ignore reuse - the worker has no imports */',
      '/**\n * Adds it up.\n * preflight-ignore duplicates, reuse:\n *   the worker has no imports\n */',
      '// preflight-ignore reuse: 워커에서는 가져올 수 없음\r\n// eslint-disable-next-line',
    ].map((comment) => ({ name: comment, ...commented(comment) })),
    {
      name: 'a rename',
      files: { 'src/twin.ts': REWRITES.sumUp },
      ...edit('src/orders.ts', 'function orderTotal', 'function totalOfOrder'),
    },
    {
      name: 'an edit of a function that has a twin',
      files: { 'src/twin.ts': REWRITES.sumUp },
      ...edit('src/twin.ts', 'sumUp(rows: Item[])', 'sumUp(rows: Item[], unused = 1)'),
    },
    { name: 'a moved file', files: { 'src/twin.ts': REWRITES.sumUp }, run: 'mv src/orders.ts src/moved.ts' },
    { name: 'a move in one call', run: `rm src/orders.ts; cat > src/new.ts <<'EOF'\n${ORDER_TOTAL}EOF` },
    {
      name: 'a move in two calls, though the function has a twin',
      files: { 'src/twin.ts': REWRITES.sumUp },
      after: [write('src/orders.ts', 'export {};\n')],
      ...write('src/new.ts', ORDER_TOTAL),
    },
    {
      name: 'a wrapper',
      ...write(
        'src/new.ts',
        "import { orderTotal } from './orders';\nexport function orderTotalInCents(items: Item[]): number {\n  return Math.round(orderTotal(items) * 100);\n}\n",
      ),
    },
    ...[
      ['an override', 'export class NAME extends Shape {\n  override area(items) {BODY}\n}\n'],
      ['a route handler', 'export async function GET(items) {BODY}\n'],
      ['a loader', 'export const loader = async (items) => {BODY};\n'],
      ['main', 'function main(items) {BODY}\n'],
    ].map(([name, form]) => {
      const body = ORDER_TOTAL.slice(ORDER_TOTAL.indexOf('{') + 1, ORDER_TOTAL.lastIndexOf('}'));
      const text = (owner) => form.replace('NAME', owner).replace('BODY', body);
      return { name, files: { 'src/one/route.ts': text('One') }, ...write('src/two/route.ts', text('Two')) };
    }),
  ],
});

const icon = (name, path) => `export function ${name}({ className }: { className?: string }) {
  return (
    <svg className={className} width="24" height="24" viewBox="0 0 24 24" fill="none">
      <path d="${path}" stroke="currentColor" strokeWidth="2" strokeLinecap="round" />
    </svg>
  );
}\n`;

testGate(reuse, {
  test,
  files: { ...FILES, 'src/ui/FolderIcon.tsx': icon('FolderIcon', 'M3 7h6l2 2h10v10H3z') },
  options: { when: 'write' },
  pass: [
    {
      name: 'an icon with a drawing of its own',
      ...write('src/new.tsx', icon('FolderOpenIcon', 'M3 19l3-8h16l-3 8z')),
    },
  ],
  deny: [
    {
      name: 'an icon that draws the same',
      ...write('src/new.tsx', icon('DirIcon', 'M3 7h6l2 2h10v10H3z')),
      says: ':: FolderIcon',
    },
  ],
});
