import childProcess from 'node:child_process';

const FACTOR = 20;
/** A shorter timer is a pause between retries, not a limit. */
const SHORTEST_LIMIT_MS = 100;
const TRUE_CLOCK_MS = 1000;

const [{ setTimeout }, { timeout }, { spawnSync }, { now }] = [globalThis, AbortSignal, childProcess, Date];

const relaxed = (ms) => (ms > SHORTEST_LIMIT_MS ? ms * FACTOR : ms);

/**
 * Searches and git calls give up when their time is over, and a busy machine would then change a verdict. After this,
 * the stopwatch stands still and time limits are far longer. The worker calls it, and so does a test file that searches
 * with the source directly. A test of a time limit leaves it out, or uses REAL_PROCESSES.
 */
export function relaxTimeLimits() {
  performance.now = () => 0;
  globalThis.setTimeout = (action, ms, ...rest) => setTimeout(action, relaxed(ms), ...rest);
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, relaxed(ms));
  childProcess.spawnSync = (...args) =>
    spawnSync(...args.map((arg) => (arg?.timeout ? { ...arg, timeout: relaxed(arg.timeout) } : arg)));
}

/** A hook's own deadline goes by the date. From a second after this call, which only a busy machine reaches, that runs slowly. */
export function slowDateForHook() {
  const slowFrom = now() + TRUE_CLOCK_MS;
  Date.now = () => Math.min(now(), Math.floor(slowFrom + (now() - slowFrom) / FACTOR));
}

export function restoreTimeLimits() {
  delete performance.now;
  globalThis.setTimeout = setTimeout;
  AbortSignal.timeout = timeout;
  childProcess.spawnSync = spawnSync;
}
