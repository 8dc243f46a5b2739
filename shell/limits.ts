import { MIB } from '../base/text.js';
import { withTimeLimit } from '../base/time-limit.js';

export const MAX_CHARACTERS = MIB;
export const MAX_DEPTH = 64;
const MAX_WORDS = 100_000;
/** Commands, loop rounds and folder entries, after loops and functions are unrolled. */
const MAX_STEPS = 50_000;

/** Shorter text can't keep the parser busy for long. */
const SCANNED_LENGTH = 2048;
const TIME_LIMIT_MS = 600;
const BRIEF_LENGTH = 300;
const BRIEF_STEPS = 200;

/** The message names the limit. */
export class LimitError extends Error {}

export const tooDeep = (): LimitError => new LimitError(`the command is nested more than ${MAX_DEPTH} levels deep`);

export function withinSize(text: string): string {
  if (text.length > MAX_CHARACTERS) throw new LimitError('the command expands to more than 1 MiB');
  return text;
}

export function withinCount<Item>(words: Item[], count: number = words.length): Item[] {
  if (count > MAX_WORDS) throw new LimitError(`the command expands to more than ${MAX_WORDS} words`);
  return words;
}

/** The parser takes seconds over a long run of unclosed `$(`. From the first heredoc on, such text may be data. */
export function refuseUnclosedNesting(source: string): void {
  if (source.length < SCANNED_LENGTH) return;
  let depth = 0;
  for (const [token] of source.matchAll(/\\.|'[^']*'|<<|[$<>]\(|\)/gs)) {
    if (token === '<<') return;
    if (token === ')') depth = Math.max(0, depth - 1);
    else if (token[1] === '(' && token[0] !== '\\' && token[0] !== "'" && ++depth > MAX_DEPTH) throw tooDeep();
  }
}

/** Stops `work` when it runs out of time, even inside the parser or a regular expression. */
function withinTime<Result>(work: () => Result): Result {
  for (let timeout = TIME_LIMIT_MS; ; timeout *= 3) {
    const started = process.cpuUsage();
    try {
      return withTimeLimit(work, timeout);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      // A busy machine is not the command's fault, so it gets one longer try.
      const starved = process.cpuUsage(started).user / 1000 < TIME_LIMIT_MS / 2;
      if (!starved || timeout > TIME_LIMIT_MS)
        throw new LimitError(`the command is too intricate to check in ${TIME_LIMIT_MS} ms`);
    }
  }
}

/** The time limit takes a thread. A brief line with nothing nested does without it, unless it turns out to be much work. */
export function withinLimits<Result>(line: string, work: (maxSteps: number) => Result): Result {
  if (line.length <= BRIEF_LENGTH && !['(', '{', '`', "$'"].some((opener) => line.includes(opener))) {
    try {
      return work(BRIEF_STEPS);
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
    }
  }
  return withinTime(() => work(MAX_STEPS));
}
