// The thread between install.mjs and server.mjs.
import { fork } from 'node:child_process';
import { parentPort } from 'node:worker_threads';

const server = fork(new URL('server.mjs', import.meta.url), {
  cwd: import.meta.dirname,
  serialization: 'advanced',
  stdio: 'ignore',
});
const waiting = new Map();
let lastId = 0;

function answer({ id, result }) {
  const { replyTo, answered } = waiting.get(id);
  waiting.delete(id);
  replyTo.postMessage(result);
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

const fail = (id) => answer({ id, result: { status: null, error: { message: 'The spawning process has ended.' } } });

server.on('message', answer).on('disconnect', () => [...waiting.keys()].forEach(fail));

parentPort.on('message', ({ job, ...caller }) => {
  const id = ++lastId;
  waiting.set(id, caller);
  if (!server.connected) return fail(id);
  caller.replyTo.once('message', () => server.send({ id, method: 'abort' }));
  server.send({ id, ...job });
});
