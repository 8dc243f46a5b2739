import { globbyStream } from 'globby';
import { joinPath, relativeTo, resolvePath } from '../../../base/paths.js';
import { readSource } from '../source-file.js';
import type { Grep, GrepEnd } from './grep.js';

// Reading every .gitignore takes globby 20 s in a large tree, so the usual folders are named instead.
const SKIPPED_FOLDERS = '**/{node_modules,dist,build,coverage,target,venv}/**';

export async function grepWithoutGit(grep: Grep, deadline: number): Promise<GrepEnd> {
  const cwd = resolvePath(grep.root, grep.folder);
  const pattern = new RegExp(grep.pattern, grep.ignoreCase ? 'im' : 'm');
  const options = { cwd, ignore: [SKIPPED_FOLDERS], followSymbolicLinks: false, suppressErrors: true };
  for await (const entry of globbyStream(`**/*.{${grep.extensions.join(',')}}`, options)) {
    if (performance.now() > deadline) return 'timeout';
    const path = joinPath(cwd, String(entry));
    const { text = '' } = readSource(path);
    if (!pattern.test(text)) continue;
    const lines = grep.filesOnly ? [''] : text.split('\n').filter((line) => pattern.test(line));
    if (!lines.every((line) => grep.onMatch(relativeTo(grep.root, path) ?? path, line))) return 'stopped';
  }
  return 'done';
}
