import { spawn } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../../support/files.js';

// Every run has a network of its own, so one port serves all.
const PORT = 8080;
export const MODEL_URL = `http://127.0.0.1:${PORT}`;

export function freshHome(files = {}) {
  const home = scratchFolder(files, 'home-');
  mkdirSync(join(home, 'tmp'));
  return home;
}

/** The command line that runs `command` with only loopback for a network and nothing of our environment. */
export function offlineCommand(command, { home, env = {}, socket }) {
  const variables = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: join(home, 'tmp'),
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    ...env,
  };
  return [
    ...['unshare', '--net', ...(process.getuid() === 0 ? [] : ['--map-root-user'])],
    ...['sh', '-c', 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', 'sh'],
    ...['env', '-i', ...Object.entries(variables).map(([name, value]) => `${name}=${value}`)],
    ...(socket ? [process.execPath, join(import.meta.dirname, 'relay.mjs'), String(PORT), socket] : []),
    ...command,
  ];
}

/** `ended` resolves to the exit code and all that was printed. */
export function startOffline(command, { cwd, ...surroundings }) {
  const [program, ...args] = offlineCommand(command, surroundings);
  const child = spawn(program, args, { cwd, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  const ended = new Promise((resolve, reject) => {
    child.on('error', (cause) =>
      reject(new Error('The client tests need Linux with util-linux and iproute2.', { cause })),
    );
    child.on('close', (code) => resolve({ code, output }));
  });
  const stop = () => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    return ended;
  };
  return { ended, stop, output: () => output };
}
