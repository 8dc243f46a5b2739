// Starting a program copies the tables of its parent's memory, which for a test process costs more than most git commands.
// Importing this file hands spawnSync, and the git calls that run side by side, to a small process. Its answers come
// through a thread, since only that lets us wait for them.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

const { execFile, spawnSync } = childProcess;
let relay;

function send(method, file, args, { cwd = '.', env = process.env, ...options }) {
  relay ??= new Worker(new URL('relay.mjs', import.meta.url), { execArgv: [], env: {} });
  relay.unref();
  const { port1: port, port2: replyTo } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const job = { method, file, args, options: { ...options, cwd: resolve(cwd), env: { ...env } } };
  relay.postMessage({ job, replyTo, answered }, [replyTo]);
  return { port, answered };
}

const asBuffer = (output) => (output instanceof Uint8Array ? Buffer.from(output) : output);

const revived = ({ error, stdout, stderr, ...rest }) => ({
  ...rest,
  stdout: asBuffer(stdout),
  stderr: asBuffer(stderr),
  ...(error && { error: Object.assign(new Error(), error) }),
});

childProcess.spawnSync = (...given) => {
  const [file, args, options = {}] = given;
  // A stream or descriptor of ours can't be handed over.
  if (!Array.isArray(args) || [options.stdio ?? 'pipe'].flat().some((way) => way !== 'pipe' && way !== 'ignore'))
    return spawnSync(...given);
  const { port, answered } = send('spawnSync', file, args, options);
  Atomics.wait(answered, 0, 0);
  const { message } = receiveMessageOnPort(port);
  port.close();
  return revived(message);
};

childProcess.execFile = new Proxy(execFile, {
  apply(_, __, given) {
    const [file, args, { signal, ...options } = {}, callback] = given;
    if (file !== 'git' || !signal) return execFile(...given);
    const { port } = send('execFile', file, args, options);
    signal.addEventListener('abort', () => port.postMessage('abort'));
    port.once('message', (message) => {
      port.close();
      const { error = null, stdout, stderr } = revived(message);
      callback(error, stdout, stderr);
    });
  },
});

syncBuiltinESMExports();
