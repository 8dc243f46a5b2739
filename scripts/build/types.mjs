import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path/posix';
import { globbySync } from 'globby';
import ts from 'typescript';

const OUT = 'dist/types';

/** Writes the public declarations. zod's go with them, since the package has no dependencies. */
export function writeTypes() {
  const { options } = ts.parseJsonConfigFileContent(JSON.parse(readFileSync('tsconfig.json', 'utf8')), ts.sys, '.');
  const emit = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: '.',
    outDir: OUT,
  };
  ts.createProgram(['api/index.ts', 'api/testing.ts'], { ...options, ...emit }).emit();

  // They describe CommonJS bundles.
  writeFileSync(`${OUT}/package.json`, '{ "type": "commonjs" }\n');
  for (const file of globbySync(`${OUT}/**/*.d.ts`)) {
    const zod = relative(dirname(file), `${OUT}/zod/mini/index.js`);
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(['"])zod\/mini\1/g, `'${zod}'`));
  }
  for (const file of globbySync(['mini/*.d.ts', 'v4/{mini,core,locales}/*.d.ts', 'LICENSE'], {
    cwd: 'node_modules/zod',
  })) {
    cpSync(`node_modules/zod/${file}`, `${OUT}/zod/${file}`);
  }
}
