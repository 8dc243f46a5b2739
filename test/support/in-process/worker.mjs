// Runs the built hook or command line again and again in one thread, each time as if in a new process.
import childProcess from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import { compileFunction } from 'node:vm';
import { workerData } from 'node:worker_threads';
import '../spawner/install.mjs';
import { replaceEnv } from './environment.mjs';
import { relaxTimeLimits, slowDateForHook } from './patience.mjs';
import { DIST, hookInThread } from './programs.mjs';

const compiled = new Map();

/** A new copy of a bundle, which remembers nothing of earlier runs. The bundles that it loads on need are kept. */
function freshBundle(name) {
  const filename = `${DIST}/${name}`;
  const parameters = ['module', 'exports', 'require', '__filename', '__dirname'];
  if (!compiled.has(name))
    compiled.set(name, compileFunction(readFileSync(filename, 'utf8'), parameters, { filename }));
  const module = { exports: {} };
  compiled.get(name)(module, module.exports, createRequire(filename), filename, DIST);
  return module.exports;
}

const asciiLine = (value) =>
  `${JSON.stringify(value)}\n`.replace(/[^\0-\x7f]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

const PROGRAMS = {
  async hook(invocation) {
    const { reply, trace } = await freshBundle('engine.cjs').respond(invocation);
    if (trace) process.stderr.write(asciiLine(trace));
    process.stdout.write(asciiLine(reply));
  },
  cli: (args) => freshBundle('cli.cjs').main(args),
};

function capture(name) {
  const chunks = [];
  const stream = new Writable({
    write(chunk, _, done) {
      chunks.push(chunk);
      done();
    },
  });
  Object.defineProperty(process, name, { value: stream, configurable: true });
  return () => Buffer.concat(chunks).toString();
}

async function run({ program, input, cwd, env }) {
  const [stdout, stderr] = [capture('stdout'), capture('stderr')];
  if (program === 'hook') slowDateForHook();
  const [startedAt, outerEnv] = [Date.now(), { ...process.env }];
  Object.assign(process, { exitCode: 0, cwd: () => cwd, uptime: () => (Date.now() - startedAt) / 1000 });
  replaceEnv(env);
  try {
    await new Promise((resolve, reject) => {
      process.removeAllListeners('uncaughtException').on('uncaughtException', reject);
      PROGRAMS[program](input).then(resolve, reject);
    });
  } catch (error) {
    process.stderr.write(String(error?.stack ?? error));
    process.exitCode = 1;
  }
  // These would pile up until Node warns of a leak, on the stderr of some later test.
  process.removeAllListeners('exit');
  replaceEnv(outerEnv);
  return { status: process.exitCode, stdout: stdout(), stderr: stderr() };
}

relaxTimeLimits();

// Doctor and probe start the registered hook dozens of times.
const { spawnSync } = childProcess;
childProcess.spawnSync = (command, ...rest) =>
  (command === '/bin/sh' && hookInThread(rest[0].at(-1), rest[1])) || spawnSync(command, ...rest);

const { port } = workerData;
port.on('message', async ({ answered, ...job }) => {
  port.postMessage(await run(job));
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
