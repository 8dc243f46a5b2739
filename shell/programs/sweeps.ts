import { posix } from 'node:path';
import { relativeTo } from '../../base/paths.js';
import type { Sweep } from '../../engine/contract/actions.js';
import { shellWord } from '../../base/shell-word.js';

/** The detail of the action that holds a sweep. */
export const SWEEP = 'the files that git ignores';

const holds = (folder: string, path: string): boolean => relativeTo(folder, path) !== undefined;

/** Whether the sweep takes files out of this ignored folder. */
export function sweepReaches({ under, spared }: Sweep, folder: string): boolean {
  const spares = (pattern: string): boolean =>
    pattern.includes('/')
      ? holds(pattern, folder)
      : folder
          .split('/')
          .some((name) => (pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
  return under.some((start) => holds(folder, start) || holds(start, folder)) && !spared.some(spares);
}

/** The same command, made to leave these folders out. It is to run where the first one did. */
export function sweepSparing({ command, flags, specs, cwd, root }: Sweep, folders: string[]): string {
  const isStash = command === 'stash';
  const patterns = (isStash ? [] : folders)
    .map((folder) => `/${posix.relative(root, folder)}`)
    .flatMap((pattern) => (flags.includes('-X') ? [`!${pattern}`, `!${pattern}/**`] : [pattern]));
  const options = [...flags, ...patterns.flatMap((pattern) => ['-e', pattern])];
  const paths = [...specs, ...(isStash ? folders : []).map((folder) => `:!${posix.relative(cwd, folder)}`)];
  return [
    isStash ? 'git stash push' : `git ${command}`,
    ...options.map((word) => (/^-[\w-]+$/.test(word) ? word : shellWord(word))),
    ...(paths.length > 0 ? ['--', ...paths.map(shellWord)] : []),
  ].join(' ');
}
