import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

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

/** The outermost folder on the way to `file` that is a repository of its own, such as a submodule. */
function innerRepository(root: string, file: string, known: Map<string, boolean>): string | undefined {
  for (let end = file.indexOf('/'); end > 0; end = file.indexOf('/', end + 1)) {
    const folder = file.slice(0, end);
    if (!known.has(folder)) known.set(folder, existsSync(`${root}/${folder}/.git`));
    if (known.get(folder)) return folder;
  }
  return undefined;
}

/** Those of `files` (relative to `root`) that git ignores. Without git, none. */
export function ignoredFiles(root: string, files: string[], timeoutMs: number): string[] {
  const deadline = Date.now() + timeoutMs;
  const known = new Map<string, boolean>();
  // Git refuses the whole list for one path in a submodule, so it is asked about that folder, and again inside it.
  const places = files.map((file) => innerRepository(root, file, known) ?? file);
  const input = [...new Set(places)].map((place) => `./${place}`).join('\0');
  const { output } = runGit(root, ['check-ignore', '-z', '--stdin'], timeoutMs, input);
  const ignored = new Set(output.split('\0').map((place) => place.slice(2)));
  for (const [folder, isRepository] of known) {
    if (!isRepository || ignored.has(folder) || Date.now() > deadline) continue;
    const inside = files.flatMap((file) => (file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : []));
    for (const file of ignoredFiles(`${root}/${folder}`, inside, deadline - Date.now()))
      ignored.add(`${folder}/${file}`);
  }
  return files.filter((file, index) => file && (ignored.has(file) || ignored.has(places[index] ?? '')));
}
