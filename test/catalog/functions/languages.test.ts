import { describe, expect, test } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { isSideFile, languageOf, languageOfShebang } from '../../../catalog/functions/languages.js';
import { scratchFolder } from '../../support/files.js';

const parse = (file, text) => languageOf(file).parse(file, text);

function claim(file, text, name) {
  const root = scratchFolder({ [file]: text });
  return checkDryClaim({ root, stateDir: `${root}/.state`, file, name, timeLeft: () => 0 });
}

describe('DRY', () => {
  test.each([
    ['a.py', '\ufeffdef 합계[T](\r\n    a: T,\r\n): ...\r\n', '합계'],
    ['a.py', 'f = lambda x: x', 'f'],
    ['a.py', 'if FAST:\n    def g():\n        def f(): pass', 'f'],
    ['a.go', 'package a\nvar f = func() {}', 'f'],
    ['a.go', 'package a\nfunc sqrt(x float64) float64', 'sqrt'],
    ['a.rs', 'cfg_if! { if #[cfg(unix)] { pub fn g() {} } else { pub fn f() {} } }', 'f'],
    ['a.rs', 'macro_rules! m { ($t:ty) => { impl Scene { fn f(&self) -> $t { 0 } } }; }', 'Scene::f'],
    ['a.rs', "impl<'a> io::Write for &'a fs::File { fn flush(&mut self) {} }", 'File::flush'],
    ['a.rs', "impl<'a> io::Write for &'a fs::File { fn flush(&mut self) {} }", 'Write::flush'],
    ['a.rs', 'macro_rules! m { ($($n:ident),*) => { $(impl Set { $(#[$d])* pub fn f() {} })+ } }', 'Set::f'],
    ['a.rs', 'unsafe extern "C" { pub safe fn r#abs(x: i32) -> i32; }', 'abs'],
    ['A.java', 'record A(int x) { enum B { C; <T> void f(T t) {} } }', 'A.B.f'],
    ['A.java', 'interface A { default void f() {} }', 'A#f'],
    ['a.zsh', 'for k (${(k)map}) print $k\nif [[ a ]] { b }\nf() {\n  repeat 3 { c }\n}\nfunction g {\n  :\n}', 'g'],
    ['a.sh', 'if true; then\r\n  log::info() (\r\n    :\r\n  )\r\nfi\r\n', 'log::info'],
    ['tool', '#!/usr/bin/env -S python3.12 -u\ndef f(): pass', 'f'],
    ['a.astro', '---\nfunction f() {}\nif (!f()) return Astro.redirect("/");\n---\n<p>{f()}</p>', 'f'],
    [
      'a.astro',
      '---\r\n---\r\n<script type="application/ld+json">{"a": 1}</script><script>const f = () => 1</script>',
      'f',
    ],
    ['a.svelte', '<script src="a.js" /><script lang="ts" generics="T extends A<B>">function f(x: T) {}</script>', 'f'],
    ['a.vue', '<script lang="tsx">export default { methods: { f: () => <p /> } }</script>', 'f'],
  ])('in %s, %j holds', async (file, text, name) => {
    expect(await claim(file, text, name)).toMatchObject({ holds: true });
  });

  test.each([
    ['a.vue', '<!-- <script>function f() {}</script> --><script-editor>function f() {}</script-editor>'],
    ['a.sh', "awk '\nfunction f(x) { return x }\n'"],
    ['A.java', 'class A { String s = """\n void f() {}\n """; void g() { f(); } }'],
  ])('in %s, %j declares none', async (file, text) => {
    expect((await claim(file, text, 'f')).problem).toContain('declares no function f');
  });

  test.each([
    ['a.py', 'def whole():\n    pass\n\ndef half(a,\n'],
    ['a.go', 'package a\nfunc whole() {}\n\nfunc half(a int,\n'],
    ['a.rs', 'fn whole() {}\n\n\nfn half(a: u8,\n'],
    ['A.java', 'class A {\n  void whole() {}\n}\nclass B { void half(int a,\n'],
    ['a.sh', 'whole() { :; }\n\n\nif half (\n'],
  ])('a half-edited %s is unknown, but what parses holds', async (file, text) => {
    expect((await claim(file, text, 'half')).problem).toMatch(/does not parse \(line \d\), so it is unknown/);
    expect((await claim(file, text, 'whole')).holds).toBe(true);
    expect((await parse(file, text)).broken).toBe(true);
  });
});

describe('for the catalog', () => {
  const spell = ({ tokens }) => tokens.map(({ kind, text }) => (kind === 'syntax' ? text : `${kind[0]}:${text}`));

  test.each([
    [
      'a.py',
      'from ..geo import area as a\n# Above.\n@cache\ndef f(rows: Rows, by=KEY) -> int:\n    """Inside."""\n    n = g(rows.size, key="k")  # no\n    return n + 1\n',
      { signature: '(rows: Rows, by=KEY) -> int', comment: 'Above.\nInside.', parameters: ['rows', 'by'], line: 4 },
      't:Rows t:int { l:n = o:g ( l:rows . m:size m:key = s:k ) return l:n + n:1 }',
      { module: '..geo', names: ['area'] },
    ],
    [
      'a.go',
      'package a\nimport "acme/geo"\n// Above.\nfunc (s *S) F(rows Rows) (n int) {\n\tm := g(s.size, "k") // no\n\treturn m + n\n}\n',
      { signature: '(rows Rows) (n int)', comment: 'Above.', parameters: ['rows'], line: 4 },
      't:Rows t:int { l:m := o:g ( o:self . m:size s:k ) return l:m + l:n }',
      { module: 'acme/geo', names: [] },
    ],
    [
      'a.rs',
      'use crate::geo::{area as a};\n/// Above.\n#[inline]\npub fn f(rows: &Rows) -> u8 {\n    let Some(n) = g(rows.size, "k"); // no\n    n + 1\n}\n',
      { signature: '(rows: &Rows) -> u8', comment: 'Above.', parameters: ['rows'], line: 4 },
      't:Rows t:u8 { let o:Some ( l:n ) = o:g ( l:rows . m:size s:k ) l:n + n:1 }',
      { module: 'crate::geo', names: ['area'] },
    ],
    [
      'A.java',
      'import acme.geo.Area;\nclass A {\n  /**\n   * Above.\n   */\n  @Cached\n  public int f(Rows rows) {\n    int n = g(rows.size(), "k"); // no\n    return n + 1;\n  }\n}\n',
      { signature: '(Rows rows): int', comment: 'Above.', parameters: ['rows'], line: 7 },
      't:Rows t:int { t:int l:n = o:g ( l:rows . m:size ( ) s:k ) return l:n + n:1 }',
      { module: 'acme.geo', names: ['Area'] },
    ],
  ])('%s gives a function whole, with any line ends', async (file, text, facts, tokens, imported) => {
    const parsed = await parse(file, text);
    expect(parsed).toMatchObject({ functions: [{ ...facts, exported: true }], imports: [imported], broken: false });
    expect(spell(parsed.functions[0]).join(' ')).toBe(tokens);
    expect(await parse(file, text.replaceAll('\n', '\r\n'))).toEqual(parsed);
  });

  test.each([
    ['a.py', 'def _f(): pass', { exported: false, dictated: false }],
    ['a.py', 'class A:\n  def __eq__(self, b): pass', { dictated: true }],
    ['a.py', 'class A(B):\n  def f(self): pass', { dictated: false, mayOverride: true }],
    ['a.py', 'class A(B):\n  def f(self): super().f()', { dictated: true }],
    ['a.vue', '<script>export default { mounted() {} }</script>', { dictated: true }],
    ['a.vue', '<script>export default { methods: { f() {} } }</script>', { dictated: false }],
    ['a.py', '@app.get("/")\ndef f(): pass', { dictated: true }],
    ['a.py', 'def g():\n  def f(): pass', { nested: true, exported: false }],
    ['a.go', 'package a\nfunc f() {}', { exported: false, dictated: false }],
    ['a.go', 'package a\nfunc (a A) String() string {}', { path: ['A', 'String'], dictated: true }],
    ['a.rs', 'impl A { fn f() {} }', { exported: false, dictated: false }],
    ['a.rs', 'impl Show for A { fn f() {} }', { exported: true, dictated: true }],
    ['a.rs', '#[cfg(test)]\nmod checks { fn f() {} }', { test: true }],
    ['A.java', 'class A { private void f() {} }', { exported: false, dictated: false }],
    ['A.java', 'class A { @Override public void f() {} }', { dictated: true }],
    ['A.java', 'class A { B b = new B() { void f() {} }; }', { nested: true, dictated: true }],
  ])('in %s, %j', async (file, text, facts) => {
    expect((await parse(file, text)).functions.at(-1)).toMatchObject(facts);
  });

  test('a chain of operators deeper than the stack is read', async () => {
    const { functions } = await parse('a.py', `def f():\n    return ${'1 + '.repeat(20_000)}1\n`);
    expect(functions[0].tokens.length).toBeGreaterThan(40_000);
  });
});

test('each language knows its tests and generated files', () => {
  const side = ['a_test.go', 'a.pb.go', 'conftest.py', 'a_pb2.py', 'src/tests.rs', 'SceneTest.java', 'a.d.ts'];
  const own = ['contest.py', 'Latest.java', 'AUDIT.java', 'src/latest.rs', 'src/target/a.ts'];
  expect([...side, ...own].filter(isSideFile)).toEqual(side);
});

test('a first line names the language of a file without an extension', () => {
  const lines = ['#!/bin/sh -e', '#!/usr/bin/env node', '#!/usr/bin/python3', '#!/usr/bin/fish', '# sh'];
  expect(lines.map((line) => languageOfShebang(line)?.family)).toEqual([
    'shell',
    'script',
    'python',
    undefined,
    undefined,
  ]);
});
