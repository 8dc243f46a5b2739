// Starts programs for install.mjs. It ends with the process that started it.
import { execFile, spawnSync } from 'node:child_process';

const running = new Map();

/** An error loses its fields on the way, so they travel as a plain object. */
function reply(id, { error, status, signal, pid, stdout, stderr }) {
  running.delete(id);
  const plain = error && { message: error.message, code: error.code };
  process.send({ id, result: { error: plain, status, signal, pid, stdout, stderr } });
}

const METHODS = {
  spawnSync: ({ id, file, args, options }) => reply(id, spawnSync(file, args, options)),
  execFile({ id, file, args, options }) {
    const { signal } = running.set(id, new AbortController()).get(id);
    execFile(file, args, { ...options, signal }, (error, stdout, stderr) => reply(id, { error, stdout, stderr }));
  },
  abort: ({ id }) => running.get(id)?.abort(),
};

process.on('message', (job) => {
  try {
    METHODS[job.method](job);
  } catch (error) {
    reply(job.id, { error, status: null });
  }
});
