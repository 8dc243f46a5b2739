import { setFlagsFromString } from 'node:v8';

/** Work that goes on for longer, as indexing does, gains from the optimiser. */
const SHORT_RUN_MS = 300;

let spentMs = 0;

/**
 * Keeps V8's optimiser from the first work of a process: a hook ends before it pays, and it adds a third to the CPU time.
 * The flag is put back at once, since V8 refuses a code cache that was made under others.
 */
export function unoptimised<Result>(work: () => Result): Result {
  if (spentMs > SHORT_RUN_MS) return work();
  const started = performance.now();
  setFlagsFromString('--no-opt');
  try {
    return work();
  } finally {
    setFlagsFromString('--opt');
    spentMs += performance.now() - started;
  }
}
