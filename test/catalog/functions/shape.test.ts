import { expect, test } from 'vitest';
import { catalogFunctions } from '../../../catalog/functions/catalog-function.js';
import { scriptFunctions } from '../../../catalog/functions/parser.lazy.js';
import { mayAddFunction } from '../../../catalog/functions/changes/adds-function.js';

const shapeOf = (source) => catalogFunctions('a.tsx', scriptFunctions('a.tsx', source))[0];

test.each([
  ['names', 'function f(a) { const b = a.x; return f(b); }', 'function g(c) { const d = c.x; return g(d); }'],
  [
    'one name in two scopes',
    'function f(a) { return a.map((x) => x.id).sort((x) => x); }',
    'function f(a) { return a.map((p) => p.id).sort((q) => q); }',
  ],
  ['shorthand', 'function f({ a }) { return { a }; }', 'function f({ a: b }) { return { "a": b }; }'],
  [
    'hoisted names',
    'function f() { if (on) { var a = g(); } function g() {} return a; }',
    'function f() { if (on) { var b = h(); } function h() {} return b; }',
  ],
  [
    'catch and labels',
    'function f() { a: for (;;) try { break a; } catch (e) { log(e); } }',
    'function f() { b: for (;;) try { break b; } catch (x) { log(x); } }',
  ],
  [
    'comments, quotes, braces',
    'function f(a) { if (a) return "x"; go(a,) }',
    "function f(a) {\r\n  // why\r\n  if ((a)) {\r\n return 'x';\r\n }\r\n go(a); }",
  ],
  ['the kind of function', 'function f(a) { return a + 1; }', 'const g = (a) => a + 1;'],
  ['a method', 'class A { f(a) { return this.f(a - 1); } }', 'const b = { g(a) { return this.g(a - 1); } };'],
  [
    'types',
    'function f(a) { let b = get(a); return b; }',
    'function f<T>(a: T): T { const b: T = get<T>(a!); return b as T; }',
  ],
  [
    'an unused parameter',
    'function f(a) { const b = a; return b; }',
    'function f(a, unused) { const b = a; return b; }',
  ],
  [
    'JSX layout',
    'const F = ({ Icon }) => <p a="1"><Icon /> one two</p>;',
    "const G = ({ Icon: Pic }) => (\n<p a='1'>\n  {/* c */}\n  <Pic></Pic> one\n two\n</p>);",
  ],
])('%s make no difference', (_, source, copy) => {
  const [original, other] = [shapeOf(source), shapeOf(copy)];
  expect(other.shape).toBe(original.shape);
});

test.each([
  ['the function called', 'save(a)', 'remove(a)'],
  ['a property', 'a.width', 'a.height'],
  ['a computed property', 'a.b', 'a[b]'],
  ['an optional chain', 'a.x', 'a?.x'],
  ['a key', '({ a })', '({ x: a })'],
  ['an operator', 'a < b', 'a <= b'],
  ['a prefix', '++a', 'a++'],
  ['the order of parameters', 'a - b', 'b - a'],
  ['grouping', '(a + b) * 2', 'a + b * 2'],
  ['a literal', '0', '"0"'],
  ['a regular expression', '/a/', '/b/'],
  ['a template', '`x${a}`', '`y${a}`'],
  ['a tag', '<a />', '<b />'],
  ['a callback that returns', 'each(() => go())', 'each(() => { go(); })'],
])('%s makes a difference', (_, one, other) => {
  expect(shapeOf(`const f = (a, b) => ${one};`).shape).not.toBe(shapeOf(`const f = (a, b) => ${other};`).shape);
});

const FILE =
  'export function total(items) {\n  let sum = 0;\n  for (const item of items) sum += item.price;\n  return sum;\n}\n';

test.each([
  [
    'a statement',
    FILE.replace(
      'let sum = 0;',
      'let sum = 0;\n  if (items.length > 1000) {\n    throw new Error("far too many items to add up");\n  }',
    ),
  ],
  [
    'a callback',
    FILE.replace(
      'return sum;',
      'const prices = items.filter((item) => item.price > 0).map((item) => item.price);\n  return prices;',
    ),
  ],
  ['a signature', FILE.replace('(items)', '(items: readonly Item[], options: TotalOptions = {}): number')],
  ['a rename', FILE.replace('total', 'sum')],
  ['a tiny function', `${FILE}const id = (x) => x;\n`],
  ['new indents', FILE.replaceAll('  ', '\t')],
])('%s needs no parser', (_, after) => {
  expect(mayAddFunction('a.ts', FILE, after)).toBe(false);
});
