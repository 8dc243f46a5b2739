// Built as a bundle of its own, which starts itself again as the background process.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';

/** No index takes this long, unless its disk hangs or the machine never idles. */
const GIVE_UP_MS = 60 * 60 * 1000;

/** Returns at once. The process outlives the hook and holds none of its pipes, for which a host would wait. */
export function startRefresh({ root, stateDir }: { root: string; stateDir: string }): void {
  // On Windows, a process that works in the project would keep its folder from being removed.
  const options = { cwd: tmpdir(), detached: true, stdio: 'ignore', windowsHide: true } as const;
  const child = spawn(process.execPath, [__filename, root, stateDir], options);
  child.on('error', () => undefined).unref();
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
}

async function refresh(root: string, stateDir: string): Promise<void> {
  setTimeout(() => process.exit(1), GIVE_UP_MS).unref();
  const { refreshIndexIfIdle } = await import('../catalog.lazy.js');
  if (existsSync(root)) await refreshIndexIfIdle({ root, stateDir });
}

if (require.main === module) void refresh(process.argv[2] ?? '', process.argv[3] ?? '');
