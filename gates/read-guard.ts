import { countLines } from '../base/line-count.js';
import { statOf } from '../base/paths.js';
import { MIB } from '../base/text.js';
import type { Read } from '../engine/contract/actions.js';
import { defineGate, type GateContext } from '../engine/contract/gate.js';
import { advise, deny, pass } from '../engine/contract/verdict.js';
import { shellWord } from '../base/shell-word.js';
import { rangedCall } from './shared/ranged-call.js';

interface Limits {
  maxLines: number;
  maxBytes: number;
}

/** Read tools show these whole or not at all. */
const NOT_LINES = /\.(png|jpe?g|gif|webp|bmp|ico|tiff?|avif|heic|pdf|ipynb)$/i;
const VARIABLES = { maxLines: 'READ_GUARD_MAX_LINES', maxBytes: 'READ_GUARD_MAX_BYTES' };
const SUGGESTED_LINES = 200;
/** A larger file is described by its bytes alone. */
const MAX_COUNTED_BYTES = 4 * MIB;
const MAX_FILES_NAMED = 4;

const grouped = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',');

function limitsOf(options: Limits): Limits & { notice?: string } {
  const limits: ReturnType<typeof limitsOf> = { ...options };
  for (const key of ['maxLines', 'maxBytes'] as const) {
    const text = process.env[VARIABLES[key]]?.trim();
    if (text && /^[1-9]\d*$/.test(text)) limits[key] = Number(text);
    else if (text) limits.notice = `${VARIABLES[key]} must be a whole number above 0, so read-guard ignores it.`;
  }
  return limits;
}

/** The file's size in bytes, if this read would show too much of it. */
function excessiveSize({ path, range = { from: 1 } }: Read, { maxLines, maxBytes }: Limits): number | undefined {
  if (range.to !== undefined || range.from < 0 || NOT_LINES.test(path)) return undefined;
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  const allowed = maxLines + range.from - 1;
  return stats.size > maxBytes || (stats.size > allowed && countLines(path, allowed) > allowed)
    ? stats.size
    : undefined;
}

function describeRead(context: GateContext<Limits>, read: Read, bytes: number, limits: Limits): string {
  const shown = context.project.show(read.path);
  const lines = bytes <= MAX_COUNTED_BYTES ? countLines(read.path) : undefined;
  const size = `${shown} has ${lines === undefined ? '' : `${grouped(lines)} ${lines === 1 ? 'line' : 'lines'} and `}${grouped(bytes)} bytes.`;
  const fitting = Math.floor((limits.maxBytes * (lines ?? countLines(read.path, bytes / 400))) / bytes);
  if (fitting === 0)
    return `${size} Its lines are very long, so read it by bytes in the shell:\n  head -c ${Math.min(4000, limits.maxBytes)} ${shellWord(shown)}`;
  const count = Math.min(SUGGESTED_LINES, limits.maxLines, fitting);
  const from = read.range?.from ?? 1;
  return `${size} Read a part of it:\n  ${rangedCall(context, read, from, from + count - 1)}`;
}

export default defineGate({
  id: 'read-guard',
  kind: 'prohibition',
  description: 'Denies reading a large file whole, and gives a ranged read to make instead.',
  options: ({ z, describe }) => ({
    maxLines: describe(
      'The most lines that a read with no limit may show.',
      z._default(z.int().check(z.positive()), 1000),
    ),
    maxBytes: describe(
      'The largest file that may be read with no limit.',
      z._default(z.int().check(z.positive()), 80_000),
    ),
  }),

  before(context) {
    if (context.reads.length === 0) return undefined;
    const { notice, ...limits } = limitsOf(context.options);
    const large = context.reads.flatMap((read) => {
      const bytes = excessiveSize(read, limits);
      return bytes === undefined ? [] : [{ read, bytes }];
    });
    if (large.length === 0) return notice ? pass({ notice }) : undefined;
    const message = [
      `Files over ${grouped(limits.maxLines)} lines or ${grouped(limits.maxBytes)} bytes are too large to read whole.`,
      ...large.slice(0, MAX_FILES_NAMED).map(({ read, bytes }) => describeRead(context, read, bytes, limits)),
      ...(large.length > MAX_FILES_NAMED
        ? [`The same holds for ${large.length - MAX_FILES_NAMED} more of the files.`]
        : []),
      'To find the part you need, search the file first.',
    ].join('\n');
    // Where the host hides the range, this may already be a ranged read.
    if (large.every(({ read }) => read.rangeHidden)) return advise(message, { reason: 'warn-large-read', notice });
    return deny(message, { reason: 'deny-large-read', notice });
  },

  missingFromLog: ({ reads }, { time }) =>
    reads.some(({ path, range }) => range?.to === undefined && (statOf(path)?.mtimeMs ?? Infinity) > time)
      ? 'the file has changed since, so its size then is not known'
      : undefined,
});
