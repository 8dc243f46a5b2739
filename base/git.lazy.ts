import { execFile, spawnSync } from 'node:child_process';

export interface GitResult<Output = string> {
  /** What git printed, even if it ran out of time. */
  output: Output;
  /** `unavailable`: git is not installed, or the folder is in no repository. */
  status: 'done' | 'timeout' | 'unavailable';
}

export const GIT_FLAGS = ['--no-optional-locks', '-c', 'core.fsmonitor=false'];
const OPTIONS = { killSignal: 'SIGKILL', windowsHide: true } as const;

const wholeMs = (ms: number): number => Math.max(1, Math.floor(ms));

/** Exit status 1 means "nothing found" for all the commands that are used here. */
export function runGit(cwd: string, args: string[], timeoutMs: number, input?: string): GitResult {
  const { stdout, status, error } = spawnSync('git', [...GIT_FLAGS, ...args], {
    ...OPTIONS,
    cwd,
    input,
    encoding: 'utf8',
    timeout: wholeMs(timeoutMs),
    maxBuffer: 64 * 1024 * 1024,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === 'ETIMEDOUT' || code === 'ENOBUFS') return { output: stdout ?? '', status: 'timeout' };
  return status === 0 || status === 1 ? { output: stdout, status: 'done' } : { output: '', status: 'unavailable' };
}

/** For commands that are to run side by side. */
export function startGit(cwd: string, args: string[], timeoutMs: number): Promise<GitResult<Buffer>> {
  // Not `timeout`, which drops what is still in the pipe and reports success if git had finished.
  const signal = AbortSignal.timeout(wholeMs(timeoutMs));
  const options = { ...OPTIONS, cwd, encoding: 'buffer', signal, maxBuffer: 256 * 1024 * 1024 } as const;
  return new Promise((resolve) => {
    execFile('git', [...GIT_FLAGS, ...args], options, (error, output) =>
      resolve({ output, status: !error ? 'done' : signal.aborted ? 'timeout' : 'unavailable' }),
    );
  });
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
