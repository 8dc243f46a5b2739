import { MIB } from '../base/text.js';
import { withTimeLimit } from '../base/time-limit.js';

export const MAX_CHARACTERS = MIB;
export const MAX_DEPTH = 64;
const MAX_WORDS = 100_000;
/** Commands, loop rounds and folder entries, after loops and functions are unrolled. */
const MAX_STEPS = 50_000;

/** Shorter text can't keep the parser busy for long. */
const SCANNED_LENGTH = 2048;
/** Far above what the most steps take, so that only text on which a parser is stuck gets there. */
const CPU_LIMIT_MS = 2000;
const BRIEF_LENGTH = 300;
const BRIEF_STEPS = 200;

/** The message names the limit. */
export class LimitError extends Error {}

/** The command is short enough, but its loops, globs or values multiply. */
export class ExpansionError extends LimitError {}

export const tooDeep = (): LimitError => new LimitError(`the command is nested more than ${MAX_DEPTH} levels deep`);

export function withinSize(text: string): string {
  if (text.length > MAX_CHARACTERS) throw new ExpansionError('the command expands to more than 1 MiB');
  return text;
}

export function withinCount<Item>(words: Item[], count: number = words.length): Item[] {
  if (count > MAX_WORDS) throw new ExpansionError(`the command expands to more than ${MAX_WORDS} words`);
  return words;
}

/** The parser takes seconds over a long run of unclosed `$(`. In a heredoc's body, such text may be data. */
export function refuseUnclosedNesting(source: string): void {
  if (source.length < SCANNED_LENGTH) return;
  const tokens = /\\.|'[^']*'|<<<|<<-?[ \t]*["'\\]?(\w*)|[$<>]\(|\)/gs;
  for (let depth = 0, match; (match = tokens.exec(source));) {
    const [token, delimiter] = match;
    if (delimiter !== undefined) {
      const end = new RegExp(`\\n\\t*${delimiter}\\r?\\n`, 'g');
      end.lastIndex = tokens.lastIndex;
      if (delimiter === '' || !end.test(source)) return;
      tokens.lastIndex = end.lastIndex;
    } else if (token === ')') depth = Math.max(0, depth - 1);
    else if (token[1] === '(' && token[0] !== '\\' && token[0] !== "'" && ++depth > MAX_DEPTH) throw tooDeep();
  }
}

/** Stops `work` even inside the parser or a regular expression. Time spent waiting for a busy machine doesn't count. */
function withinTime<Result>(work: () => Result): Result {
  for (let timeout = CPU_LIMIT_MS * 1.25; ; timeout *= 2) {
    const started = process.cpuUsage();
    try {
      return withTimeLimit(work, timeout);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      const { user, system } = process.cpuUsage(started);
      if ((user + system) / 1000 >= CPU_LIMIT_MS) throw new LimitError('the command is too intricate to parse');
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
