import { countLines } from '../base/line-count.js';
import { statOf } from '../base/paths.js';
import { MIB, readText } from '../base/text.js';
import type { LineRange } from '../engine/contract/actions.js';
import { keyOf } from './effects.js';
import { withinSize } from './limits.js';
import type { Scope } from './scope.js';
import { HOLE, isKnown, joinLines, OPAQUE, type FilePiece, type Stream } from './values.js';

const MAX_LOADED_BYTES = 8 * MIB;

export const isFile = (piece: Stream[number]): piece is FilePiece => typeof piece === 'object';
const isExactCopy = (piece: Stream[number]): piece is FilePiece =>
  isFile(piece) && !piece.range && !piece.altered && !piece.uncertain;

export function fileStream(scope: Scope, word: string): Stream {
  const path = scope.path(word);
  return isKnown(path) && !path.startsWith('/dev/') ? [{ path }] : word === '/dev/null' ? [] : OPAQUE;
}

/** The text, with holes. A file is known only if this line wrote it, or with `fromDisk`. */
export function streamText(scope: Scope, stream: Stream, fromDisk: boolean = false): string {
  let text = '';
  for (const piece of stream) {
    if (typeof piece === 'string') text += piece;
    else if (!isFile(piece)) text += joinLines(piece());
    else if (!isExactCopy(piece)) text += HOLE;
    else {
      const written = scope.effects.written(piece.path);
      text += (written || !fromDisk ? written?.content : readText(piece.path, MAX_LOADED_BYTES).text) ?? HOLE;
    }
    if (!fromDisk) withinSize(text);
  }
  return text;
}

/** Sends a stream to a file. */
export function saveStream(scope: Scope, word: string, stream: Stream, append: boolean): void {
  const [only] = stream;
  // The shell empties the target before the command reads it.
  if (stream.some((piece) => isFile(piece) && keyOf(piece.path) === keyOf(scope.path(word)))) return scope.write(word);
  const isCopy = only && stream.length === 1 && isExactCopy(only);
  if (isCopy && !append) return scope.write(word, { ...scope.effects.copyOf(only.path), recursive: false });
  const text = stream.some((piece) => typeof piece === 'function') ? HOLE : streamText(scope, stream);
  if (append) scope.append(word, text);
  else scope.write(word, { content: text });
}

/** Records the files in a stream as shown to the agent. */
export function showStream(scope: Scope, stream: Stream): void {
  for (const { path, range, uncertain } of stream.filter(isFile)) {
    scope.effects.add({ kind: 'read', path, via: 'shell', ...(range && { range }), ...(uncertain && { uncertain }) });
  }
}

/** The stream of a command that may not run. */
export const doubted = (stream: Stream): Stream =>
  stream.map((piece) => (isFile(piece) ? { ...piece, uncertain: true } : HOLE));

export const altered = (stream: Stream): Stream =>
  stream.map((piece) => (isFile(piece) ? { ...piece, altered: true } : HOLE));

/** Some bounded part of the stream, such as its first bytes. It has a range, since it is no whole read, but earns no credit. */
export const somePart = (stream: Stream): Stream =>
  stream.map((piece) => (isFile(piece) ? { ...piece, range: { from: 1, to: 1 }, uncertain: true } : HOLE));

/** `wanted` counts within the piece. A negative `to` leaves that many lines off the end. */
function narrow(piece: FilePiece, wanted: LineRange): Stream {
  let { from, to = Infinity } = piece.range ?? { from: 1 };
  if (!piece.range && (wanted.to ?? 1) > 0) return [{ ...piece, range: wanted }];
  if (from < 0 || wanted.from < 0 || (wanted.to ?? 1) < 0) {
    const stats = statOf(piece.path);
    if (!stats?.isFile() || stats.size > MAX_LOADED_BYTES) return somePart([piece]);
    const lines = countLines(piece.path);
    [from, to] = [from < 0 ? Math.max(1, lines + from + 1) : from, Math.min(to, lines)];
  }
  const first = wanted.from < 0 ? Math.max(from, to + wanted.from + 1) : from + wanted.from - 1;
  const last = wanted.to === undefined ? to : wanted.to < 0 ? to + wanted.to : Math.min(to, from + wanted.to - 1);
  return first > last ? [] : [{ ...piece, range: last === Infinity ? { from: first } : { from: first, to: last } }];
}

/** What `head`, `tail` or `sed -n` lets through. */
export function selectLines(stream: Stream, wanted: LineRange): Stream {
  const [first, ...rest] = stream;
  if (
    first === undefined ||
    wanted.to === 0 ||
    wanted.from === 0 ||
    ((wanted.to ?? -1) > 0 && wanted.from > (wanted.to ?? 0))
  )
    return [];
  if (wanted.from === 1 && wanted.to === undefined) return stream;
  if (isFile(first) && (rest.length === 0 || wanted.from > 0)) return [...narrow(first, wanted), ...somePart(rest)];
  // Fewer of the same names: judging them all errs on the safe side.
  return typeof first === 'function' && rest.length === 0 ? stream : somePart(stream);
}
