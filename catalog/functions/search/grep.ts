import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { GIT_FLAGS } from '../../../base/git.lazy.js';
import { resolvePath } from '../../../base/paths.js';
import { packageOf } from '../../../state/project-root.js';

export interface Grep {
  root: string;
  /** Where to look, relative to the root. */
  folder: string;
  extensions: string[];
  /** Must mean the same to JavaScript, PCRE and POSIX: no `\w`, `\b` or `(?:`. */
  pattern: string;
  ignoreCase?: boolean;
  /** The pattern has no one fixed start to scan for. */
  slowToMatch?: boolean;
  /** Report each file once, without a line. */
  filesOnly?: boolean;
  timeoutMs: number;
  /** `file` is relative to the root. Returning false ends the search. */
  onMatch(file: string, line: string): boolean;
}

export type GrepEnd = 'done' | 'stopped' | 'timeout';

// Tried in turn: some builds of git lack the faster PCRE, and a project needn't be a repository.
const WAYS = [
  ['--untracked', '-P'],
  ['--untracked', '-E'],
  ['--no-index', '-P'],
  ['--no-index', '-E'],
];
const FIXED_OUTPUT = [
  '-z',
  '-I',
  '--no-color',
  '--no-line-number',
  '--no-column',
  '--no-full-name',
  '--no-recurse-submodules',
];

export const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The package that holds `file`, then the whole project: a near match is likelier, and found far sooner. */
export function foldersToSearch(root: string, file: string | undefined): string[] {
  const home = file && packageOf(root, file);
  return home ? [home, '.'] : ['.'];
}

/** Streams, unlike `runGit`, since a common word matches more lines than fit in memory. Undefined if git can't search this way. */
function gitGrep(grep: Grep, way: string[], deadline: number): Promise<GrepEnd | undefined> {
  const flags = [
    ...way,
    '--exclude-standard',
    ...FIXED_OUTPUT,
    ...(grep.ignoreCase ? ['-i'] : []),
    ...(grep.filesOnly ? ['-l'] : []),
  ];
  // On two cores, git's threads spend more on their locks than they gain, unless matching is much of the work.
  if (availableParallelism() <= 2 && !grep.slowToMatch) flags.push('--threads=1');
  const paths = [...grep.extensions.map((extension) => `*.${extension}`), ':!node_modules/*', ':!*/node_modules/*'];
  const git = spawn('git', [...GIT_FLAGS, 'grep', ...flags, '-e', grep.pattern, '--', ...paths], {
    cwd: resolvePath(grep.root, grep.folder),
    // Matching bytes is several times faster than matching characters.
    env: { ...process.env, LC_ALL: 'C' },
    stdio: ['ignore', 'pipe', 'ignore'],
    windowsHide: true,
  });
  const prefix = grep.folder === '.' ? '' : `${grep.folder}/`;
  return new Promise((resolve) => {
    const finish = (end: GrepEnd | undefined): void => {
      clearTimeout(timer);
      git.stdout.destroy();
      git.kill('SIGKILL');
      resolve(end);
    };
    const timer = setTimeout(finish, deadline - performance.now(), 'timeout');
    let unfinished = '';
    git.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      const records = chunk.split(grep.filesOnly ? '\0' : '\n');
      records[0] = unfinished + records[0];
      unfinished = records.pop() ?? '';
      for (const record of records) {
        const nameEnd = grep.filesOnly ? record.length : record.indexOf('\0');
        if (nameEnd > 0 && !grep.onMatch(prefix + record.slice(0, nameEnd), record.slice(nameEnd + 1)))
          return finish('stopped');
      }
    });
    git.on('error', () => finish(undefined));
    git.on('close', (status) => finish(status === 0 || status === 1 ? 'done' : undefined));
  });
}

/** Searches the source files that git doesn't ignore, tracked or not. */
export async function grepSources(grep: Grep): Promise<GrepEnd> {
  if (grep.timeoutMs <= 0) return 'timeout';
  const deadline = performance.now() + grep.timeoutMs;
  for (const way of WAYS) {
    const end = await gitGrep(grep, way, deadline);
    if (end) return end;
  }
  return (await import('./grep-without-git.lazy.js')).grepWithoutGit(grep, deadline);
}
