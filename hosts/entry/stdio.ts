import { readSync, writeSync } from 'node:fs';
import type { HookInput } from './invocation.js';

// process.stdin and process.stdout each cost about a fifth of Node's start, so both ends use the descriptors.

const MAX_PAYLOAD_BYTES = 64 * 1024 * 1024;
const WAIT_SECONDS = 3.8;
const CHUNK_BYTES = 64 * 1024;
const END_BYTES = 4096;
const ALWAYS_FITS_BYTES = 1024 * 1024;
const MEMORY_PER_BYTE = 5;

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

/** Keeps only the ends of `chunks`, which say who sent them. */
function tooLarge(chunks: Buffer[], limit?: HookInput['limit']): HookInput {
  chunks.splice(1, chunks.length - 3);
  const last = chunks.slice(-2).map((chunk) => chunk.subarray(-END_BYTES).toString());
  return { fault: 'too-large', limit, ends: `${chunks[0]?.toString('utf8', 0, END_BYTES)}\n${last.join('')}` };
}

/** V8 kills the process when it gets no memory, which most hosts take for a pass. A buffer that gets none only throws. */
function ensureRoom(size: number): void {
  if (size < ALWAYS_FITS_BYTES) return;
  const needed = size * MEMORY_PER_BYTE;
  if (needed > process.getBuiltinModule('node:v8').getHeapStatistics().total_available_size)
    throw new RangeError('The heap is too small.');
  // Shrinking gives the pages back at once.
  (Reflect.construct(ArrayBuffer, [needed, { maxByteLength: needed }]) as { resize(size: number): void }).resize(0);
}

function parsed(chunks: Buffer[], size: number): HookInput {
  try {
    ensureRoom(size);
    // trim() also drops the BOM that Cursor sends on Windows.
    const payload: unknown = JSON.parse(
      (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))?.toString().trim() ?? '',
    );
    return typeof payload === 'object' && payload !== null
      ? { payload: payload as HookInput['payload'] }
      : { fault: 'not-json' };
  } catch (error) {
    return { fault: (error as Error).name === 'SyntaxError' ? 'not-json' : 'too-large' };
  }
}

/** Undefined if memory has run out. */
function newChunk(): Buffer | undefined {
  try {
    return Buffer.allocUnsafeSlow(CHUNK_BYTES);
  } catch {
    return undefined;
  }
}

/** The bytes read: 0 at the end of input, undefined if none have come yet. */
function readAvailable(buffer: Buffer): number | undefined {
  try {
    return readSync(0, buffer, 0, buffer.length, null);
  } catch (error) {
    return codeOf(error) === 'EAGAIN' ? undefined : 0;
  }
}

/** Reads the payload: to the end of input, or until it is complete if the host leaves the pipe open. */
export function readInput(): HookInput {
  if (process.platform !== 'win32') unblockStdin();
  // On a starved machine, Node's own start can use up the wait.
  const deadline = Math.max(WAIT_SECONDS, process.uptime() + 1);
  const chunks: Buffer[] = [];
  let buffer: Buffer | undefined = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let size = 0;
  let idleRounds = 0;
  for (let count; (count = readAvailable(buffer)) !== 0;) {
    const isTooLarge = size > MAX_PAYLOAD_BYTES;
    if ((count === undefined || isTooLarge) && process.uptime() > deadline)
      return isTooLarge ? tooLarge(chunks) : { fault: 'late' };
    if (count === undefined) {
      const mayBeWhole = ++idleRounds === 20 && !isTooLarge && /\}\s*$/.test(chunks.at(-1)?.toString('latin1') ?? '');
      const early = mayBeWhole && parsed(chunks, size);
      if (early && early.payload) return early;
      pause(idleRounds < 10 ? 0.1 : 2);
      continue;
    }
    // Past the limit, input is still drained so that the host's write doesn't fail.
    if (isTooLarge) chunks.splice(1, chunks.length - 2);
    chunks.push(buffer.subarray(0, count));
    buffer = count < buffer.length ? buffer.subarray(count) : newChunk();
    if (!buffer) return tooLarge(chunks, 'memory');
    size += count;
    idleRounds = 0;
  }
  if (size > MAX_PAYLOAD_BYTES) return tooLarge(chunks);
  const input = parsed(chunks, size);
  return input.fault === 'too-large' ? tooLarge(chunks, 'memory') : input;
}

const escapeNonAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints one line of ASCII-only JSON, which no code page can garble. */
export function writeJson(fd: number, value: unknown): void {
  const json = `${JSON.stringify(value)}\n`;
  for (let rest = Buffer.byteLength(json) === json.length ? json : escapeNonAscii(json); rest !== '';) {
    try {
      rest = rest.slice(writeSync(fd, rest));
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return;
      pause(1);
    }
  }
}
