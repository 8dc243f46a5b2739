// relay.mjs PORT SOCKET PROGRAM [ARGUMENT...]
// Runs inside the network namespace, where the test process is out of reach except through its Unix socket.
import { spawn } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const [port, socket, program, ...args] = process.argv.slice(2);

// A client hanging up in mid-request is ordinary, so errors only end that connection.
const relay = createServer((client) => pipeline(client, connect(socket), client, () => {}));

relay.listen(Number(port), '127.0.0.1', () => {
  spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1));
});
