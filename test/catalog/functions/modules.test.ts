import { expect, test } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { scratchFolder } from '../../support/files.js';

const F = 'export function f() {}\n';
const json = JSON.stringify;
const aliases = (paths, more = {}) => json({ compilerOptions: { paths }, ...more });
const library = (manifest, files) => ({
  'packages/lib/package.json': json({ name: '@acme/lib', ...manifest }),
  ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`packages/lib/${file}`, text])),
});

function claimThrough(specifier, files, line = `export { f } from '${specifier}';`) {
  const root = scratchFolder({
    'package.json': json({ workspaces: ['packages/*'] }),
    'packages/app/package.json': json({ name: 'app', imports: { '#own/*': './src/own/*.js' } }),
    'packages/app/src/index.ts': line,
    ...files,
  });
  const claim = { file: 'packages/app/src/index.ts', name: 'f' };
  return checkDryClaim({ root, stateDir: `${root}/.state`, ...claim, timeLeft: () => 0 });
}

test.each([
  ['main in the sources', '', { main: 'src/main.ts' }, 'src/main.ts'],
  ['no entry', '', {}, 'index.js'],
  ['an unbuilt main', '', { main: './dist/index.js', types: './dist/index.d.ts' }, 'src/index.ts'],
  ['a bundle of another name', '', { main: 'dist/lib.umd.js', source: 'src/entry.ts' }, 'src/entry.ts'],
  ['a subpath', '/geo', { exports: { './geo': { import: './dist/esm/math/geo.js' } } }, 'src/math/geo.ts'],
  ['a pattern', '/a/b', { exports: { './*': './dist/*.mjs' } }, 'src/a/b.tsx'],
  ['require alone', '/a', { exports: { './a': { require: './lib/a.cjs' } } }, 'src/a.ts'],
  ['a source condition', '', { exports: { '@acme/source': './code/x.ts', default: './dist/y.js' } }, 'code/x.ts'],
  ['a deep import', '/src/deep', {}, 'src/deep/index.ts'],
  [
    'outDir',
    '',
    { main: 'made/a.js' },
    'code/a.ts',
    { 'tsconfig.json': json({ compilerOptions: { outDir: 'made', rootDir: 'code' } }) },
  ],
  [
    'a build that exists',
    '',
    { types: 'dist/a.d.ts' },
    'src/a.ts',
    { 'dist/a.d.ts': 'export function f(): void;', 'dist/a.js': F },
  ],
  ['sources in lib/', '', { main: 'lib/a.js' }, 'lib/a.js', { 'lib/a.d.ts': 'export function f(): void;', 'a.js': '' }],
])('a workspace is followed with %s', async (_, subpath, manifest, source, more = {}) => {
  const { declaration } = await claimThrough(`@acme/lib${subpath}`, library(manifest, { [source]: F, ...more }));
  expect(declaration?.file).toBe(`packages/lib/${source}`);
});

test.each([
  ['paths', '~/f', { 'packages/app/tsconfig.json': aliases({ '~/*': ['./src/own/*'] }) }],
  [
    'comments and a BOM',
    '~/f',
    { 'packages/app/tsconfig.json': '\ufeff{ // c\r\n"compilerOptions": { "paths": { "~/*": ["./src/own/*"], } } }' },
  ],
  ['baseUrl', 'own/f', { 'packages/app/jsconfig.json': json({ compilerOptions: { baseUrl: 'src' } }) }],
  [
    'a base that is not installed',
    '~/f',
    { 'packages/app/tsconfig.json': aliases({ '~/*': ['./src/own/*'] }, { extends: '@tsconfig/node20' }) },
  ],
  [
    'a base in a workspace',
    '~/f',
    {
      'packages/app/tsconfig.json': json({ extends: '@acme/lib/base.json' }),
      ...library({}, { 'base.json': aliases({ '~/*': ['${configDir}/src/own/*'] }) }),
    },
  ],
  ['the root config', '@app/f', { 'tsconfig.json': aliases({ '@app/*': ['./packages/app/src/own/*'] }) }],
  [
    'a referenced config',
    '~/f',
    {
      'packages/app/tsconfig.json': json({ references: [{ path: './tsconfig.app.json' }] }),
      'packages/app/tsconfig.app.json': aliases({ '~/*': ['./src/own/*'] }),
    },
  ],
  ['imports of package.json', '#own/f', {}],
  ['pnpm', 'app/src/own/f', { 'package.json': '{}', 'pnpm-workspace.yaml': 'packages:\r\n  - packages/*\r\n' }],
])('an alias is followed with %s', async (_, specifier, files) => {
  const { declaration } = await claimThrough(specifier, { 'packages/app/src/own/f.ts': F, ...files });
  expect(declaration?.file).toBe('packages/app/src/own/f.ts');
});

test.each([
  ['an installed package', 'dep', { 'node_modules/dep/index.js': F }],
  ['a subpath that is not exported', '@acme/lib/a', library({ exports: { '.': './b.js' } }, { 'a.js': F })],
  [
    'a broken tsconfig',
    '~/f',
    { 'packages/app/tsconfig.json': '{ "extends": "./tsconfig.json", ', 'packages/lib/package.json': '[' },
  ],
])('%s is refused with the cause', async (_, specifier, files) => {
  expect((await claimThrough(specifier, files)).problem).toContain(`"${specifier}", which is no source file`);
});

test('a name that is only imported from a workspace gets its true line', async () => {
  const files = library({ main: 'dist/index.js' }, { 'src/index.ts': "export * from './f.js';", 'src/f.ts': F });
  const { problem } = await claimThrough('', files, "import { f } from '@acme/lib';");
  expect(problem).toContain('\nDRY: packages/lib/src/f.ts :: f\n');
});
