import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';

// Its holder renews it whenever the event loop turns. One that is taken over only costs work, as a refresh is safe to run twice.
const OPTIONS = { stale: 10_000, realpath: false, onCompromised: (): void => undefined };
const RETRY_MS = 100;

/** Runs long `work` under the lock of `path`. Undefined, at once, if another process holds it. */
export async function unlessLocked<Result>(path: string, work: () => Promise<Result>): Promise<Result | undefined> {
  const release = await lockfile.lock(path, OPTIONS).catch((error: NodeJS.ErrnoException) => {
    // ENOENT: another process took over the same stale lock.
    if (error.code !== 'ELOCKED' && error.code !== 'ENOENT') throw error;
  });
  try {
    return release ? await work() : undefined;
  } finally {
    await release?.().catch(() => undefined);
  }
}

/** The same, but it waits for its turn. */
export async function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  for (; ; await sleep(RETRY_MS)) {
    const result = await unlessLocked(path, work);
    if (result !== undefined) return result;
  }
}
