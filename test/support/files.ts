import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const PACKAGE_ROOT = join(import.meta.dirname, '../..');

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(
      join(root, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
  return root;
}

/** A new folder holding `files`. setup.ts removes it when the test file ends. */
export const scratchFolder = (files = {}, prefix = 'project-') =>
  writeFiles(mkdtempSync(join(tmpdir(), prefix)), files);

// Without `maintenance.auto`, each commit starts a second git.
const GIT_SETTINGS = [
  'user.name=test',
  'user.email=test@example.com',
  'commit.gpgsign=false',
  'maintenance.auto=false',
];

export function git(cwd, ...args) {
  const settings = GIT_SETTINGS.flatMap((setting) => ['-c', setting]);
  const { status, stdout, stderr, error } = spawnSync('git', [...settings, ...args], { cwd, encoding: 'utf8' });
  if (status !== 0) throw error ?? new Error(`git ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

export function commitAll(root) {
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'test');
  return root;
}

export const numberedLines = (count, label = 'line') =>
  Array.from({ length: count }, (_, i) => `${label} ${i + 1}\n`).join('');
