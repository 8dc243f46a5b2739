import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { compileGlobs } from '../../base/compile-globs.js';
import { listFiles } from '../../base/list-files.lazy.js';

// Permissions don't bind root, so the refusal is staged.
beforeAll(() => {
  const { readdirSync } = fs;
  const staged = vi.spyOn(fs, 'readdirSync').mockImplementation((folder, options) => {
    if (String(folder).endsWith('/locked')) throw Object.assign(new Error('denied'), { code: 'EACCES' });
    return readdirSync(folder, options);
  });
  syncBuiltinESMExports();
  return () => {
    staged.mockRestore();
    syncBuiltinESMExports();
  };
});

function folderWith(...files) {
  const root = fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/list-files-`));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  for (const file of files) {
    fs.mkdirSync(dirname(`${root}/${file}`), { recursive: true });
    fs.writeFileSync(`${root}/${file}`, 'out/\n');
  }
  return root;
}

const list = async (root, query = {}) => (await listFiles(root, { timeoutMs: 60_000, ...query })).sort();

test('git tells tracked, uncommitted and ignored files apart', async () => {
  const root = folderWith('.gitignore', 'out/a.js', 'src/a.ts', 'src/new.ts');
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['add', '.gitignore', 'src/a.ts'], { cwd: root });
  expect(await list(root)).toEqual(['.gitignore', 'src/a.ts', 'src/new.ts']);
  expect(await list(root, { which: 'tracked' })).toEqual(['.gitignore', 'src/a.ts']);
  expect(await list(root, { which: 'uncommitted' })).toEqual(['src/new.ts']);
});

test.each(['git', 'a walk'])('%s keeps to the globs', async (way) => {
  const root = folderWith('src/a.ts', 'src/a.md', 'src2/deep/b.ts', 'app/(auth)/c.ts', 'lib/d.ts', 'other/e.ts');
  if (way === 'git') execFileSync('git', ['init', '-q'], { cwd: root });
  const within = compileGlobs(['src*/**', 'app/(auth)/*', 'lib', '../outside/**', '!**/*.md']);
  expect(await list(root, { within })).toEqual(['app/(auth)/c.ts', 'lib/d.ts', 'src/a.ts', 'src2/deep/b.ts']);
});

test('a walk goes on past a folder that cannot be read, and knows no tracked files', async () => {
  const root = folderWith('a/locked/x.ts', 'a/y.ts', 'z/deep/z.ts', 'node_modules/m/m.js');
  expect(await list(root)).toEqual(['a/y.ts', 'z/deep/z.ts']);
  expect(await list(root, { which: 'tracked' })).toEqual([]);
});

test('a walk follows links unless told not to', async () => {
  const root = folderWith('a.ts');
  fs.symlinkSync(folderWith('b.ts'), `${root}/link`);
  expect(await list(root)).toEqual(['a.ts', 'link/b.ts']);
  expect(await list(root, { followLinks: false })).toEqual(['a.ts', 'link']);
});
