import { expect, test } from 'vitest';
import { addedFunctions, similarFunctions } from '../../../catalog/functions/catalog.lazy.js';
import { mayAddFunction } from '../../../catalog/functions/changes/adds-function.js';
import { callingOf } from '../../../catalog/functions/terms/signature.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';
import { treeAt } from '../../support/search.js';
import { createShop, SHOP } from '../../support/shop.js';

relaxTimeLimits();

const NEW = 'packages/web/src/new.tsx';
const CLAMP =
  'export function clamp(n: number, low: number, high: number) {\n  return n < low ? low : n > high ? high : n;\n}\n';
const ORDERS = 'packages/core/src/orders.ts';
const orderTotal = SHOP[ORDERS].split('\n\n')[0];

/** `texts` gives each file's new text. */
async function findingsFor(texts, { sensitivity = 'normal', more = {} } = {}) {
  const changes = Object.entries(texts).map(([file, after]) => {
    const before = SHOP[file] ?? '';
    return { file, before, after, checked: mayAddFunction(file, before, after) };
  });
  return similarFunctions(await addedFunctions({ ...treeAt(createShop(more)), changes }), sensitivity).findings;
}

const namedFor = async (...args) => (await findingsFor(...args)).map(({ candidates }) => candidates[0].name);

test.each([
  ['clamp', CLAMP],
  ['sleep', 'const wait = (millis: number): Promise<void> => new Promise((done) => setTimeout(done, millis));'],
  ['average', 'function mean(list: number[]): number {\n  return list.reduce((a, b) => a + b, 0) / list.length;\n}'],
  ['slugify', "function toSlug(name: string): string {\n  return name.trim().toLowerCase().replace(/\\W+/g, '-');\n}"],
  ['orderTotal', orderTotal.replace('orderTotal', 'sumUp').replace('0.2', '0.19')],
  ['orderTotal', orderTotal.replace('orderTotal', 'sumUp').replace('const tax', 'console.debug(sum);\n  const tax')],
  [
    'useDebounce',
    `export function useDebouncedValue<T>(input: T, ms = 300): T {
  const [current, setCurrent] = useState(input);
  useEffect(() => {
    const id = window.setTimeout(() => setCurrent(input), ms);
    return () => window.clearTimeout(id);
  }, [input, ms]);
  return current;
}`,
  ],
  [
    'PriceTag',
    `export const Price = ({ amount, currency }: PriceProps) => (
  <span>{new Intl.NumberFormat('en-US', { style: 'currency', currency }).format(amount / 100)}</span>
);`,
  ],
  [
    'read_lines',
    'def load_lines(name):\n    with open(name) as f:\n        rows = [r.strip() for r in f]\n    return [r for r in rows if r]\n',
    'tools/new.py',
  ],
])('a rewrite of %s is shown it', async (name, text, file = NEW) => {
  expect(await namedFor({ [file]: text })).toEqual([name]);
});

test.each([
  ['another sum', 'export const discounted = (price: number, rate: number): number => price - price * rate;'],
  ['another test of a number', 'export const isAdult = (age: number): boolean => age >= 18;'],
  [
    'another use of text',
    "export function initials(name: string): string {\n  return name.split(' ').map((part) => part[0]).join('');\n}",
  ],
  ['another use of a list', 'export function largest(values: number[]): number {\n  return Math.max(0, ...values);\n}'],
  [
    'another component',
    'export function Avatar({ user }: Props) {\n  return <img className="avatar" src={user.photo} />;\n}',
  ],
  [
    'an opposite',
    "export function decodeToken(token: string): string {\n  return Buffer.from(token, 'base64url').toString('utf8');\n}",
  ],
  [
    'a sibling with another subject',
    SHOP[ORDERS].split('\n\n')[1].replaceAll('Invoice', 'Coupon').replaceAll('invoice', 'coupon'),
  ],
  [
    'a wrapper',
    "import { clamp } from '@shop/core';\nexport const clampUnit = (value: number): number => clamp(value, 0, 1);",
  ],
  ['an override', SHOP['packages/core/src/shapes.ts'].replace('Square', 'Tile')],
  ['a route handler', SHOP['packages/web/src/app/cart/route.ts'].replace('db.list', 'db.all')],
  ["a test's helper", SHOP['packages/web/src/hooks.test.ts'].replace('Deck', 'Cards')],
  ["another language's function", 'export const readLines = (path) => open(path).map((line) => line.strip());'],
])('it is quiet about %s', async (_, text) => {
  expect(await namedFor({ [NEW]: text })).toEqual([]);
});

test('it is quiet about a move and a rename, though the body changes on the way', async () => {
  const more = { 'packages/admin/src/twin.ts': orderTotal };
  const edited = orderTotal.replace('orderTotal', 'sumUp').replace('0.2', '0.19');
  expect(await namedFor({ [ORDERS]: SHOP[ORDERS].replace(orderTotal, ''), [NEW]: orderTotal }, { more })).toEqual([]);
  expect(await namedFor({ [ORDERS]: SHOP[ORDERS].replace(orderTotal, edited) }, { more })).toEqual([]);
  expect(await namedFor({ [NEW]: edited }, { more })).toEqual(['orderTotal']);
});

test('what can be imported comes first, and a finding has all that a message needs', async () => {
  const line = SHOP['packages/core/src/numbers.ts'].split('\n')[1];
  const more = { 'packages/admin/src/a.ts': line, 'packages/admin/src/b.ts': line.replace('export ', '') };
  const [{ added, candidates }] = await findingsFor({ [NEW]: `\n// A remark.\n${CLAMP}` }, { more });
  expect(added).toMatchObject({ file: NEW, name: 'clamp', comment: 'A remark.', line: 3, endLine: 5 });
  expect(candidates).toMatchObject([
    {
      file: 'packages/core/src/numbers.ts',
      signature: '(value: number, min: number, max: number): number',
      summary: 'Keeps a value within bounds.',
    },
    { file: 'packages/admin/src/a.ts', exported: true },
    { file: 'packages/admin/src/b.ts', exported: false },
  ]);
});

test('an exported function comes before closer private copies, and those before private methods', async () => {
  const body = '(ms: number): Promise<void> {\n  return new Promise((done) => setTimeout(done, ms));\n}\n';
  const more = {
    'packages/web/src/a.ts': `export class Poller {\n  private delay${body}}\n`,
    'packages/web/src/b.ts': `export class Worker {\n  private delay${body}}\n`,
    'packages/web/src/c.ts': `function delay${body}`,
  };
  const [{ candidates }] = await findingsFor({ [NEW]: `export function delay${body}` }, { more });
  expect(candidates.map(({ name }) => name)).toEqual(['sleep', 'delay', expect.stringMatching(/\.delay$/)]);
});

test('a shared component is shown beside its private copies, though it has grown apart from them', async () => {
  const copy = (label) => `function CopyButton({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return <button onClick={copy}>{copied ? 'Copied' : '${label}'}</button>;
}\n`;
  const more = {
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`packages/web/src/${name}.tsx`, copy(name)])),
    'packages/web/src/user.tsx': "import { CopyButton } from '@shop/core';\n",
    'packages/core/src/button.tsx': `export function CopyButton({ value, size = 'small', variant }: ButtonProps) {
  const { run, isDone } = useClipboard(value);
  return <Tooltip><Button size={size} variant={variant} icon={isDone ? Check : Board} onPress={run} /></Tooltip>;
}\n`,
  };
  const [{ candidates }] = await findingsFor({ [NEW]: copy('Copy') }, { more });
  expect(candidates.map(({ file }) => file)).toContain('packages/core/src/button.tsx');
  expect(candidates).toHaveLength(3);
});

test('the end of a block comment is no part of a summary', async () => {
  const more = { 'packages/core/src/numbers.ts': `/**\n * Keeps a value within bounds\n */\n${CLAMP}` };
  const [{ candidates }] = await findingsFor({ [NEW]: CLAMP }, { more });
  expect(candidates[0].summary).toBe('Keeps a value within bounds');
});

test('a higher sensitivity speaks for a fainter likeness', async () => {
  const faint = { [NEW]: 'function limit(n, low, high) {\n  return Math.max(low, Math.min(n, high ?? Infinity));\n}' };
  expect(await namedFor(faint, { sensitivity: 'low' })).toEqual([]);
  expect(await namedFor(faint, { sensitivity: 'high' })).toEqual(['clamp']);
});

test('a search with no time left does one function, and says so', async () => {
  const changes = [{ file: NEW, before: '', after: CLAMP + orderTotal, checked: true }];
  const additions = await addedFunctions({ ...treeAt(createShop()), changes });
  expect(similarFunctions(additions, 'normal', () => 0)).toMatchObject({
    findings: [{ added: { name: 'clamp' } }],
    cutShort: 'time',
  });
});

test.each([
  ['()', 0, 0, undefined],
  ['<T extends (a: 1) => void>(f: T, m: Map<string, number>, n = 1): T[]', 2, 3, 'T[]'],
  ['({ a, b = 1 }: Props, ...rest: string[])', 1, 2, undefined],
  ['(self, path, *, strict=False) -> list[str]', 1, 3, 'list[str]'],
  ['(&mut self, f: impl Fn(u8) -> u8) -> bool', 1, 1, 'bool'],
  ['(a, b *Point) (int, error)', 2, 2, '(int, error)'],
])('%s needs %i arguments of %i', (signature, least, most, result) => {
  expect(callingOf(signature)).toEqual({ least, most, result });
});
