import { matchesGlobs, type GlobSet } from '../../base/globs.js';
import { errorText } from '../../base/text.js';
import { withTimeLimit } from '../../base/time-limit.js';
import type { AddedLine } from '../../engine/contract/added-lines.js';

export interface ContentRule {
  paths: GlobSet;
  forbid: string;
  unless?: string | undefined;
  ignoreCase?: boolean | undefined;
  instead?: string | undefined;
}

export interface Breach extends AddedLine {
  rule: ContentRule;
  /** Where in the line the match starts. */
  column: number;
}

/** Far more than a sound pattern needs on a busy machine. */
const LIMIT = { ms: 500, charactersPerMs: 5000 };

export const covers = (rule: ContentRule, file: string | undefined): boolean => matchesGlobs(rule.paths, file);

/** Why `source` can't serve as a pattern, if it can't. */
export function patternProblem(source: string): string | undefined {
  if (source === '') return 'is empty, which would match every line';
  try {
    new RegExp(source);
    return undefined;
  } catch (error) {
    const hint = source.startsWith('(?i)') ? '; use "ignoreCase": true' : '';
    return `/${source}/ is no regular expression (${errorText(error).split(': ').at(-1)})${hint}`;
  }
}

/** The lines that break the rule. Undefined if its patterns ran out of time, as one that backtracks without end does. */
export function breachesOf(rule: ContentRule, lines: AddedLine[], timeLeft: number): Breach[] | undefined {
  if (lines.length === 0) return [];
  const flags = rule.ignoreCase ? 'i' : '';
  const [forbid, unless] = [new RegExp(rule.forbid, flags), rule.unless && new RegExp(rule.unless, flags)];
  const characters = lines.reduce((sum, { text }) => sum + text.length, 0);
  const limit = Math.max(1, Math.floor(Math.min(LIMIT.ms + characters / LIMIT.charactersPerMs, timeLeft)));
  const search = (): Breach[] =>
    lines.flatMap((line) => {
      const column = line.text.search(forbid);
      return column < 0 || (unless && unless.test(line.text)) ? [] : { ...line, rule, column };
    });
  try {
    return withTimeLimit(search, limit);
  } catch {
    return undefined;
  }
}
