import { readSync, writeSync } from 'node:fs';
import type { HookInput } from './invocation.js';

// process.stdin and process.stdout each cost about a fifth of Node's start, so both ends use the descriptors.

export const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
const WAIT_SECONDS = 3.8;
const CHUNK_BYTES = 64 * 1024;
const END_BYTES = 4096;

const pause = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

interface PipeBinding {
  Pipe: new (type: number) => { open(fd: number): number };
}

/** A blocking read can't be given up, so a silent host would hang the hook. Opening the pipe makes it non-blocking. */
function unblockStdin(): void {
  try {
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    new Pipe(0).open(0);
  } catch {
    void process.stdin;
  }
}

function parsed(chunks: Buffer[]): HookInput {
  try {
    // trim() also drops the BOM that Cursor sends on Windows.
    const payload: unknown = JSON.parse((chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))?.toString().trim() ?? '');
    return typeof payload === 'object' && payload !== null ? { payload: payload as HookInput['payload'] } : { fault: 'not-json' };
  } catch {
    return { fault: 'not-json' };
  }
}

/** Reads the payload: to the end of input, or until it is complete if the host leaves the pipe open. */
export function readInput(): HookInput {
  if (process.platform !== 'win32') unblockStdin();
  let buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  let size = 0;
  let idleRounds = 0;
  let ended = false;
  while (!ended && process.uptime() < WAIT_SECONDS) {
    try {
      if (buffer.length === 0) buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
      const count = readSync(0, buffer, 0, buffer.length, null);
      size += count;
      ended = count === 0;
      idleRounds = 0;
      // Past the limit, input is still drained so that the host's write doesn't fail.
      if (size > MAX_PAYLOAD_BYTES && !ended) chunks.splice(1, chunks.length - 2);
      if (!ended) chunks.push(buffer.subarray(0, count));
      buffer = buffer.subarray(count);
    } catch (error) {
      ended = codeOf(error) !== 'EAGAIN';
      const early = ++idleRounds === 20 && size <= MAX_PAYLOAD_BYTES && /\}\s*$/.test(chunks.at(-1)?.toString('latin1') ?? '') && parsed(chunks);
      if (early && early.payload) return early;
      if (!ended) pause(idleRounds < 10 ? 0.1 : 2);
    }
  }
  if (size <= MAX_PAYLOAD_BYTES) return ended ? parsed(chunks) : { fault: 'late' };
  return { fault: 'too-large', ends: `${chunks[0]?.toString('utf8', 0, END_BYTES)}\n${Buffer.concat(chunks.slice(-2)).subarray(-END_BYTES).toString()}` };
}

const escapeNonAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints one line of ASCII-only JSON, which no code page can garble. */
export function writeJson(fd: number, value: unknown): void {
  const json = `${JSON.stringify(value)}\n`;
  for (let rest = Buffer.byteLength(json) === json.length ? json : escapeNonAscii(json); rest !== ''; ) {
    try {
      rest = rest.slice(writeSync(fd, rest));
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return;
      pause(1);
    }
  }
}
