import { readFileSync } from 'node:fs';
import { globbySync } from 'globby';
import { describe, expect, test } from 'vitest';
import { languageOf } from '../../../catalog/functions/languages.js';
import { bestNamed, claimName, nameParts } from '../../../catalog/functions/outline.js';
import { PACKAGE_ROOT } from '../../support/files.js';

// Each oracle reads the layout that its authors keep to, and shares no code with the product.
const SCRIPT = /^(?<indent> *)function (?<name>\w+)\(/;
const SOURCES = [
  ['Python', 'flatted/python/*.py', /^(?<indent> *)def (?<name>\w+)/, 10],
  ['Go', 'flatted/golang/**/*.go', /^(?<indent>)func (?:\(.*?\) )?(?<name>\w+)/, 5],
  ['Rust', 'flatted/rust/src/*.rs', /^(?<indent> *)(?:pub\S* )?fn (?<name>\w+)/, 30],
  [
    'Java',
    'cordova-plugin-file/src/android/*.java',
    /^(?<indent>\s*)(?:public|private|protected) (?:[\w<>[\]]+ )+(?<name>[a-z]\w+)\(.*\{/,
    100,
  ],
  ['Vue', 'vue-multiselect/src/*.vue', /^(?<indent> {4})(?<name>\w+) \(\) \{/, 8],
  ['Svelte', 'svelte-search/src/*.svelte', SCRIPT, 1],
  ['Astro', 'astro-navbar/src/**/*.astro', SCRIPT, 8],
];

const filesOf = (glob) => globbySync(glob, { cwd: `${PACKAGE_ROOT}/node_modules`, absolute: true });

describe.each(SOURCES)('%s, from %s', (name, glob, declaration, least) => {
  const sources = filesOf(glob).map((file) => {
    const text = readFileSync(file, 'utf8');
    const lines = text.split(/\r?\n/);
    const declared = lines.flatMap((line, row) => {
      const found = declaration.exec(line)?.groups;
      return found ? [{ ...found, line: row + 1 }] : [];
    });
    return { file, text, lines, declared, language: languageOf(file) };
  });

  test('every function is found, from its first line to its last', async () => {
    expect(sources.flatMap(({ declared }) => declared).length).toBeGreaterThanOrEqual(least);
    for (const { file, text, lines, declared, language } of sources) {
      const { functions, errorLine } = await language.outline(file, text);
      expect(errorLine, file).toBeUndefined();
      for (const { name: own, line, indent } of declared) {
        const found = functions.find((each) => each.line === line && each.path.at(-1) === own);
        expect(found, `${file}:${line}`).toBeDefined();
        if (name !== 'Python') expect(lines[found.endLine - 1]).toMatch(/\},?\s*$/);
        else expect(lines.slice(found.endLine).find(Boolean)?.search(/\S/) ?? 0).toBeLessThanOrEqual(indent.length);
      }
    }
  });
});

// The catalog reads TypeScript's own tree, which is fast, and DRY reads typescript-estree's. This holds them together.
test.each([
  ...SOURCES.map(([name, glob, , least]) => [name, glob, least]),
  ['TypeScript', 'zod/src/v{3,4/core,4/classic}/*.ts', 1000],
  ['JavaScript', 'eslint/lib/{linter/*,rules/no-[a-e]*}.js', 300],
])('in %s, all that the catalog offers is a true DRY line', async (_, glob, least) => {
  let offered = 0;
  for (const file of filesOf(glob)) {
    const [text, language] = [readFileSync(file, 'utf8'), languageOf(file)];
    const [{ functions }, parsed] = [await language.outline(file, text), await language.parse(file, text)];
    offered += parsed.functions.length;
    expect(
      parsed.functions.map(claimName).filter((name) => !bestNamed(functions, nameParts(name))),
      file,
    ).toEqual([]);
  }
  expect(offered).toBeGreaterThanOrEqual(least);
});
