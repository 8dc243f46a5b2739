// Plain JavaScript, like the rest of this folder, because Node loads it into worker threads without vitest's help.
import { isMainThread, MessageChannel, receiveMessageOnPort, SHARE_ENV, Worker } from 'node:worker_threads';

const GIVE_UP_AFTER_MS = 60_000;

const threads = new Map();

function startThread() {
  const { port1: port, port2: workerPort } = new MessageChannel();
  const worker = new Worker(new URL('worker.mjs', import.meta.url), {
    env: SHARE_ENV,
    execArgv: [],
    // Not piped to ours: the worker replaces both streams.
    stdout: true,
    stderr: true,
    workerData: { port: workerPort },
    transferList: [workerPort],
  });
  worker.unref();
  return { worker, port };
}

/**
 * Runs one of worker.mjs's programs and waits for it, as spawnSync waits for a process. Each program keeps its thread,
 * so its bundles are compiled once for many test files. Returns { status, stdout, stderr }.
 */
export function runInThread(program, input, { cwd, env }) {
  if (!threads.has(program)) threads.set(program, startThread());
  const { worker, port } = threads.get(program);
  // One flag for each call, or the late wake-up of one call could end the wait of the next.
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const previous = process.cwd();
  // Threads share one working folder, and only the main thread may change it.
  if (isMainThread) process.chdir(cwd);
  try {
    port.postMessage({ program, input, cwd: isMainThread ? process.cwd() : cwd, env, answered });
    if (Atomics.wait(answered, 0, 0, GIVE_UP_AFTER_MS) !== 'timed-out') return receiveMessageOnPort(port).message;
    threads.delete(program);
    void worker.terminate();
    throw new Error(`The ${program} hung or ended its thread. If it is meant to, use REAL_PROCESSES.`);
  } finally {
    if (isMainThread) process.chdir(previous);
  }
}
