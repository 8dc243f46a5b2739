import { spawnSync } from 'node:child_process';

export interface GitResult {
  /** What git printed, even if it ran out of time. */
  output: string;
  /** `unavailable`: git is not installed, or the folder is in no repository. */
  status: 'done' | 'timeout' | 'unavailable';
}

/** Runs a git command that only looks. Exit status 1 means "nothing found" for all that are used here. */
export function runGit(cwd: string, args: string[], timeoutMs: number, input?: string): GitResult {
  const { stdout, status, error } = spawnSync('git', ['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], {
    cwd,
    input,
    encoding: 'utf8',
    timeout: Math.max(1, Math.floor(timeoutMs)),
    killSignal: 'SIGKILL',
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ETIMEDOUT' || code === 'ENOBUFS') return { output: stdout ?? '', status: 'timeout' };
  return status === 0 || status === 1 ? { output: stdout, status: 'done' } : { output: '', status: 'unavailable' };
}

/** Those of `files` (relative to `root`) that git ignores. Without git, none. */
export function ignoredFiles(root: string, files: string[], timeoutMs: number): string[] {
  const { output } = runGit(
    root,
    ['check-ignore', '-z', '--stdin'],
    timeoutMs,
    files.map((file) => `./${file}`).join('\0'),
  );
  return output
    .split('\0')
    .filter(Boolean)
    .map((file) => file.slice(2));
}
