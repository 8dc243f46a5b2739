import { delimiter, dirname, join } from 'node:path';
import { statOf } from '../../base/paths.js';
import type { Adapter, HookShell } from '../adapter.js';

const WINDOWS = process.platform === 'win32';

const onPath = (name: string): string[] =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => join(folder, WINDOWS ? `${name}.exe` : name));

/** The `bash` on Windows' PATH is often WSL's, so Git Bash is found beside git. */
const gitBash = (): string[] =>
  onPath('git')
    .filter((git) => statOf(git))
    .flatMap((git) => ['../bin', '../../bin'].map((folder) => join(dirname(git), folder, 'bash.exe')));

const SHELLS: Record<HookShell, { places(): string[]; args(line: string): string[] }> = {
  sh: { places: () => (WINDOWS ? gitBash() : ['/bin/sh']), args: (line) => ['-c', line] },
  PowerShell: {
    places: () => [...onPath('pwsh'), ...onPath('powershell')],
    args: (line) => ['-NoProfile', '-NonInteractive', '-Command', line],
  },
  cmd: {
    places: () => [process.env.ComSpec ?? [], onPath('cmd')].flat(),
    args: (line) => ['/d', '/s', '/c', `"${line}"`],
  },
};

/** The shells with which the host would run a hook on this system. */
export const shellsOf = ({ windowsShells }: Adapter): HookShell[] => (WINDOWS ? windowsShells : ['sh']);

/** The first of these shells that is installed. */
export function startShell(names: HookShell[], line: string): { name: HookShell; file: string; args: string[] } {
  for (const name of names) {
    const file = SHELLS[name].places().find((path) => statOf(path)?.isFile());
    if (file) return { name, file, args: SHELLS[name].args(line) };
  }
  throw new Error(`The host runs this hook with ${names.join(' or ')}, which is not installed.`);
}
