import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { scratchFolder } from '../../support/files.js';
import { relaxTimeLimits } from '../../support/in-process/patience.mjs';

relaxTimeLimits();

const check = (root, file, name, ms = 60_000) =>
  checkDryClaim({ root, stateDir: `${root}/.preflight/state`, file, name, timeLeft: () => ms });
const checkSource = (source, name, file = 'a.ts') => check(scratchFolder({ [file]: source }), file, name, 0);
const refusal = (text) => ({ holds: false, problem: expect.stringContaining(text) });

describe('a function', () => {
  test.each([
    ['export async function* f() {}', 'f'],
    ['\ufeffconst f = <T,>(x: T) => x;\r\n', 'f'],
    ['const f = (function () {}) as Handler;', 'f'],
    ['const f = function inner() {};', 'inner'],
    ['function f(a: string): void;\nfunction f(a: number): void;\nfunction f(a) {}', 'f'],
    ['function outer() { const f = useCallback(() => 1, []); }', 'f'],
    ['const F = React.memo(forwardRef((props, ref) => null));', 'F'],
    ['import View from "./view"; export const F = memo(View);', 'F'],
    ['import Page from "./page"; export const F = withAuth(Page);', 'F'],
    ['const F = connect(mapState)(View);', 'F'],
    ['const f = lodash.debounce(async () => { await save(); }, 100);', 'f'],
    ['const f = traced("name", (x) => x + 1);', 'f'],
    ['const f = procedure.input(schema).query(({ input }) => input);', 'f'],
    ['const f = z.function().args(z.string()).implement((s) => s);', 'f'],
    ['const f = action(z.object({}), async (input) => input);', 'f'],
    ['const F = React.lazy(() => import("./view"));', 'F'],
    ['const f = singleton("f", () => presenter.createLoader());', 'f'],
    ['const Opt = (d) => z.preprocess((v) => v ?? d, z.number());', 'Opt'],
    ['const make = (n) => (x) => x + n; const f = make(1);', 'f'],
    ['const f = (() => { let n = 0; return () => n++; })();', 'f'],
    ['const f = fast ? (x) => x : slow;', 'f'],
    ['const f = log.bind(console);', 'f'],
    ['function g() {} export const f = g;', 'f'],
    ['function g() {} export { g as f };', 'f'],
    ['class A { f() {} }', 'f'],
    ['class A { static async f() {} }', 'A.f'],
    ['class A { f() {} }', 'A#f'],
    ['class A { #f() {} }', 'A.#f'],
    ['class A { f = () => 1 }', 'A.f'],
    ['class A { get f() { return 1; } }', 'A.f'],
    ['class A { constructor() { this.f = () => 1; } }', 'A.f'],
    ['const A = class { f() {} };', 'A.f'],
    ['function A() {} A.prototype.f = function () {};', 'A.prototype.f'],
    ['const api = { users: { f() {}, "g": () => 1 } } as const;', 'api.users.g'],
    ['function f() {} export const api = { f };', 'api.f'],
    ['namespace N { export function f() {} }', 'N.f'],
    ['export default function f() {}', 'f'],
    ['export default function f() {}', 'default'],
    ['export default () => 1;', 'default'],
    ['export default class A { f() {} }', 'A.f'],
    ['export default memo(function F() {});', 'F'],
    ['exports.f = function () {};', 'f'],
    ['module.exports = { f() {} };', 'f'],
    ['module.exports = function f() {};', 'f'],
    ['function 합계() {}', '합계'],
  ])('%s holds for %s', async (source, name) => {
    expect(await checkSource(source, name)).toMatchObject({ holds: true });
  });

  test.each([
    ['a.tsx', 'export const F = () => <div />;', 'F'],
    ['a.js', 'export const F = () => <div />;', 'F'],
    ['a.mts', 'const f = <T>(x: T) => x;', 'f'],
    ['a.vue', '<template><p>it\'s</p></template>\n<script setup lang="ts">\nfunction f() {}\n</script>', 'f'],
    ['tool', '#!/usr/bin/env node\nfunction f() {}', 'f'],
    ['a.py', 'class A:\r\n    async def f(self):\r\n        pass\r\n', 'A.f'],
    ['a.go', 'func (s *Server[T]) Run(port int) error {\n}', 'Server.Run'],
    ['a.go', 'func Map[T any](x T) {}', 'Map'],
    ['a.rs', "impl<T> Show for Point<T> {\n    pub(crate) async fn f<'a>(&'a self) {}\n}", 'Point::f'],
    ['a.rs', 'pub extern "C" fn f() {}', 'f'],
    ['a.sh', 'build-all() {\n  :\n}', 'build-all'],
    ['a.sh', 'echo "a << b" $((1 << n))\ncat <<-\'E\'\n\tx\n\tE\nf() { :; }', 'f'],
    ['a.sh', 'function f {\n  :\n}', 'f'],
  ])('in %s, %j holds', async (file, source, name) => {
    expect(await checkSource(source, name, file)).toMatchObject({ holds: true });
  });
});

describe('not a function', () => {
  test.each([
    ['// function f() {}\n/* const f = () => 1 */', 'declares no function f'],
    ['const text = "function f() {}";', 'declares no function f'],
    ['f(1);', 'declares no function f'],
    ['function g(f = () => 1) {}', 'declares no function f'],
    ['import { f } from "lib";', 'only imported'],
    ['const { f } = require("lib");', 'only imported'],
    ['type f = () => void;', 'is a type'],
    ['interface A { f(): void }', 'only a signature'],
    ['declare function f(): void;', 'only a signature'],
    ['abstract class A { abstract f(): void }', 'only a signature'],
    ['class f {}', 'is a class'],
    ...[
      '1',
      '{ g() {} }',
      'items.map((x) => x)',
      'items.toSorted((a, b) => a - b)',
      'compute(() => 1)',
      'anything(() => 1)',
      'useMemo(() => a + b, [])',
      'setTimeout(() => go(), 1)',
      'new Promise((done) => done())',
      'await retry(() => get())',
      '(() => 1)()',
      'load("x")',
      'z.string().refine((s) => s)',
      'z.preprocess((v) => v, z.number())',
      'z.lazy(() => Tree)',
      'z.custom<Id>((v) => v)',
      'Base.transform((v) => v)',
      'pgTable("t", {}, (t) => [t.id])',
      'atom((get) => get(a))',
      'singleton("db", () => new Client())',
      'connect(url)',
      'withDefaults(options)',
      'Array.from(items, (x) => x)',
    ].map((value) => [`const f = ${value};`, 'plain value']),
    ['const Int = z.preprocess((v) => v, z.number()); const Env = z.object({ f: Int });', 'plain value'],
    ['const Env = z.object({ f: optionalInt((v) => v) });', 'plain value'],
    ['const opt = (g) => z.preprocess(g, z.number()); const f = opt((v) => v);', 'plain value'],
    ['import * as v from "valibot"; const f = v.pipe(v.string(), v.check((s) => s));', 'plain value'],
    ['import { lazy as later } from "yup"; const f = later(() => Tree);', 'plain value'],
    ['const f: number = pick((x) => x);', 'plain value'],
    ['const twice = (g) => g(); const f = twice(() => a + b);', 'plain value'],
  ])('%s', async (source, cause) => {
    expect(await checkSource(source, 'f')).toEqual(refusal(cause));
  });

  test.each([
    ['a.py', '# def f():\n"""\ndef f():\n"""\nf()'],
    ['a.go', '/*\nfunc f() {}\n*/\nvar s = `\nfunc f() {}\n`'],
    ['a.rs', '// fn f() {}\nfn g() { f(); }'],
    ['a.sh', '# f() {\nf\ncat <<EOF\nf() {\nEOF\n'],
  ])('comments, strings and uses in %s', async (file, source) => {
    expect(await checkSource(source, 'f', file)).toEqual(refusal('declares no function f'));
  });

  test.each([
    ['a.py', 'from a import f', 'only imported'],
    ['a.rs', 'use a::{b, c::f};', 'only imported'],
    ['A.java', 'import static a.B.f;', 'only imported'],
    ['A.java', 'interface A { void f(); }', 'only a signature'],
    ['a.go', 'package a\ntype A interface { f() }', 'only a signature'],
    ['a.py', 'class f: pass', 'is a class'],
    ['a.rs', 'struct f;', 'is a type'],
    ['a.go', 'package a\nvar f = 1', 'plain value'],
  ])('in %s, %j', async (file, source, cause) => {
    expect(await checkSource(source, 'f', file)).toEqual(refusal(cause));
  });

  test('a method of another class is refused, and offered', async () => {
    expect(await checkSource('class A { f() {} } class B {}', 'B.f')).toEqual(refusal('\nDRY: a.ts :: A.f\n'));
  });

  test('a class gets its methods as hints', async () => {
    expect(await checkSource('class Scene { render() {} }', 'Scene')).toEqual(refusal('\nDRY: a.ts :: Scene.render\n'));
  });
});

describe('re-exports', () => {
  const root = () =>
    scratchFolder({
      'index.ts':
        'export * from "./lib"; export * from "./loop.js"; export { default as View } from "./view.js"; export * as math from "./lib/math";' +
        'export { pad } from "left-pad"; export type { add as Add } from "./lib/math"; import { add, sub } from "./lib/math"; export { add as plus };',
      'loop.ts': 'export * from "./index";',
      'view.tsx': 'export default function Inner() { return <p />; }',
      'lib/index.ts': 'export * from "./math.js"; export { sub as minus } from "./math.js";',
      'lib/math.ts':
        'export const add = () => 1; export function sub() {} function hidden() {} export const PI = 3; export class Vec { dot() {} }',
      'only-imports.ts': 'import { add } from "./lib/math"; add();',
      'common.cjs':
        'const { one } = require("./parts.cjs"); module.exports = { one, two: require("./parts.cjs").two };',
      'parts.cjs': 'exports.one = () => 1; exports.two = () => 2;',
      'to-broken.ts': 'export * from "./broken";',
      'broken.ts': 'export function add( {',
    });

  test.each(['add', 'minus', 'plus', 'View', 'math.sub', 'Vec.dot'])('%s is followed', async (name) => {
    expect(await check(root(), 'index.ts', name, 0)).toMatchObject({ holds: true });
  });

  test.each(['one', 'two'])('CommonJS %s is followed', async (name) => {
    expect(await check(root(), 'common.cjs', name)).toMatchObject({ holds: true });
  });

  test.each([
    ['index.ts', 'hidden', 'declares no function'],
    ['index.ts', 'PI', 'declares no function'],
    ['index.ts', 'Add', 'declares no function'],
    ['index.ts', 'pad', 'comes from "left-pad"'],
    ['only-imports.ts', 'add', 'only imported'],
    ['to-broken.ts', 'add', 're-exports broken.ts, which does not parse'],
  ])('%s :: %s is refused', async (file, name, cause) => {
    expect(await check(root(), file, name)).toEqual(refusal(cause));
  });
});

describe('the file', () => {
  const source = 'export function f() {}\n';
  const project = () =>
    scratchFolder({
      'src/Math.ts': source,
      'src/broken.ts': `${source}\nconst x = ;`,
      'src/deep.ts': `${source}${'('.repeat(20_000)}1${')'.repeat(20_000)}`,
      'src/utf16.ts': Buffer.from(`\ufeff${source}`, 'utf16le'),
      'src/huge.ts': source + ' '.repeat(2 * 1024 * 1024),
      'notes.md': source,
      'node_modules/lib/a.js': source,
      '.preflight/state/a.ts': source,
    });

  test.each(['./src/Math.ts', 'src\\Math.ts', 'src/../src/Math.ts', '<root>/src/Math.ts'])(
    'may be written %s',
    async (file) => {
      const root = project();
      expect(await check(root, file.replace('<root>', root), 'f')).toMatchObject({ holds: true });
    },
  );

  test.each([
    ['SRC/math.ts', 'letter case'],
    ['src/Math.js', 'does not exist'],
    ['src/Math.ts/x.ts', 'does not exist'],
    ['src', 'is a folder'],
    ['../a.ts', 'outside the project'],
    ['node_modules/lib/a.js', 'in node_modules'],
    ['.preflight/state/a.ts', 'in the state folder'],
    ['src/utf16.ts', 'not UTF-8'],
    ['src/huge.ts', 'limit of 2 MiB'],
    ['src/broken.ts', 'does not parse (line 3: Expression expected'],
    ['src/deep.ts', 'nested too deeply'],
    ['notes.md', 'is not a TypeScript'],
  ])('%s is refused with the cause', async (file, cause) => {
    expect(await check(project(), file, 'f')).toEqual(refusal(cause));
  });

  test('a very large file is judged like any other', async () => {
    const filler = Array.from({ length: 20_000 }, (_, index) => `const filler${index} = [${index}, 0];\n`).join('');
    const root = scratchFolder({
      'big.ts': `export * from "./a"; export function inner(a: number[]) { return a.map((x) => x + 1); }\n${filler}class Scene { measureBounds() {} }\nexport { inner as outer }; export default inner;`,
      'a.ts': source,
    });
    for (const name of ['Scene.measureBounds', 'outer', 'default', 'f'])
      expect(await check(root, 'big.ts', name, 0), name).toMatchObject({ holds: true });
    expect(await check(root, 'big.ts', 'measureBonds', 0)).toEqual(refusal('DRY: big.ts :: Scene.measureBounds'));
    expect(await check(root, 'big.ts', 'filler777', 0)).toEqual(refusal('plain value'));
  });

  test('a link counts as its target', async () => {
    const root = project();
    symlinkSync(`${scratchFolder({ 'a.ts': source })}/a.ts`, `${root}/src/out.ts`);
    symlinkSync('Math.ts', `${root}/src/in.ts`);
    expect(await check(root, 'src/out.ts', 'f')).toEqual(refusal('is a link to a file that is outside the project'));
    expect(await check(root, 'src/in.ts', 'f')).toMatchObject({ holds: true });
  });
});
