import { nameDistance } from '../../near-names.js';
import { joinPath, relativeTo } from '../../paths.js';
import type { SourceTree } from '../claimed-file.js';
import { EXTENSIONS, isSideFile } from '../languages.js';
import { lineNames } from '../line-names.js';
import { claimName, endsWith, nameParts, ownName, type DeclaredFunction } from '../outline.js';
import { outlineSource, readSource } from '../source-file.js';
import { grepSources, type GrepEnd } from './grep.js';
import { ANY_NAME_PATTERN, exactPattern, loosePattern, tightPattern } from './name-patterns.js';

export interface FunctionQuery extends SourceTree {
  /** `name` or `Class.name`. */
  name: string;
  limit: number;
  /** Relative to the root. */
  folder: string;
  exactOnly?: boolean;
}

export interface FoundFunction {
  file: string;
  name: string;
  line: number;
  signature: string;
  match: 'exact' | 'partial' | 'near';
}

export interface Findings {
  /** Best first. */
  functions: FoundFunction[];
  /** Why better matches may exist: time ran out, or too many names are alike to look at them all. */
  incomplete?: 'time' | 'flood';
  /** Files that seem to declare the very name but can't be read or parsed, each with the cause. */
  skipped: { file: string; cause: string }[];
}

interface Candidate {
  file: string;
  rank: number;
  likely: boolean;
}

// Lower ranks are better. The fractions only order equals.
const RANK = { exact: 0, otherCase: 1, partial: 1000, near: 2000, otherOwner: 0.4, sideFile: 0.2, unexported: 0.1 };
const FLOOD = { lines: 30_000, withinMs: 500 };
const QUICK_SEARCH_MS = 200;
const RESERVED_FOR_PARSING_MS = 100;
const MAX_FRUITLESS_FILES = 40;
const PASTEABLE = /^[\w$.\u00a1-\uffff-]+$/;

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '') || name;

function nameRanker({ name, exactOnly }: FunctionQuery): (candidate: string) => number {
  const wanted = nameParts(name).at(-1) ?? name;
  const folded = fold(wanted);
  return (candidate) => {
    if (candidate === wanted) return RANK.exact;
    if (exactOnly) return Infinity;
    const other = fold(candidate);
    if (other === folded) return RANK.otherCase;
    if (other.includes(folded)) return RANK.partial + other.length - folded.length;
    // A short name such as `load` is part of too many longer ones to be what they meant.
    return other.length * 2 < folded.length ? Infinity : RANK.near + (nameDistance(folded, other) ?? Infinity);
  };
}

/** The files whose lines seem to declare a matching name, most promising first. */
async function findCandidates(query: FunctionQuery): Promise<{ candidates: Candidate[]; incomplete: Findings['incomplete'] }> {
  const wanted = nameParts(query.name).at(-1) ?? query.name;
  const rankName = nameRanker(query);
  const best = new Map<string, Candidate>();
  const started = performance.now();

  function search(pattern: string, maxLines: number = Infinity): Promise<GrepEnd> {
    let lines = 0;
    const onMatch = (file: string, line: string): boolean => {
      for (const { name, likely } of lineNames(line)) {
        const rank = rankName(name);
        const key = `${Number(likely)}${file}`;
        if (rank < (best.get(key)?.rank ?? Infinity)) best.set(key, { file, rank, likely });
      }
      // Late in a search, finishing it is cheaper than starting a narrower one.
      return ++lines !== maxLines || performance.now() - started > FLOOD.withinMs;
    };
    const extensions = Object.values(EXTENSIONS).flat();
    return grepSources({ ...query, extensions, pattern, ignoreCase: !query.exactOnly, timeoutMs: query.timeLeft(), onMatch });
  }

  let end = await (query.exactOnly ? search(exactPattern(wanted)) : search(loosePattern(wanted), FLOOD.lines));
  const flooded = end === 'stopped';
  const isSmallTree = performance.now() - started < QUICK_SEARCH_MS;
  if (flooded) end = await search(tightPattern(wanted));
  // Slips all over a name escape the patterns, but in a small tree every name can be compared.
  else if (best.size === 0 && !query.exactOnly && isSmallTree) await search(ANY_NAME_PATTERN, FLOOD.lines);

  const candidates = [...best.values()].filter(({ file }) => relativeTo(query.stateDir, joinPath(query.root, file)) === undefined);
  for (const candidate of candidates) if (isSideFile(candidate.file)) candidate.rank += RANK.sideFile;
  candidates.sort((a, b) => Number(b.likely) - Number(a.likely) || a.rank - b.rank);
  return { candidates, incomplete: end === 'timeout' ? 'time' : flooded ? 'flood' : undefined };
}

/** Functions called `name` or nearly so. Text search picks the files, and only the best of them are parsed. */
export async function findFunctions(query: FunctionQuery): Promise<Findings> {
  const parts = nameParts(query.name);
  const rankName = nameRanker(query);
  const { candidates, incomplete } = await findCandidates({ ...query, timeLeft: () => query.timeLeft() - RESERVED_FOR_PARSING_MS });
  const findings: Findings = { functions: [], incomplete, skipped: [] };
  const rankOf = (file: string, found: DeclaredFunction): number =>
    rankName(ownName(found))
    + (endsWith(found.path.slice(0, -1), parts.slice(0, -1)) || parts.length === 1 ? 0 : RANK.otherOwner)
    + (isSideFile(file) ? RANK.sideFile : 0)
    + (found.exported ? 0 : RANK.unexported);

  let kept: { file: string; found: DeclaredFunction; rank: number }[] = [];
  const parsed = new Set<string>();
  let fruitless = 0;
  for (const { file, rank } of candidates) {
    if (parsed.has(file) || rank >= (kept[query.limit - 1]?.rank ?? Infinity)) continue;
    if (fruitless >= MAX_FRUITLESS_FILES || query.timeLeft() <= 0) {
      if (fruitless < MAX_FRUITLESS_FILES) findings.incomplete = 'time';
      else if (kept.length < query.limit) findings.incomplete ??= 'flood';
      break;
    }
    parsed.add(file);
    const { outline, cause } = await outlineSource(file, readSource(joinPath(query.root, file)));
    if (cause !== undefined && rank < RANK.otherCase) findings.skipped.push({ file, cause });
    const byName = new Map(outline?.functions.toReversed().map((found) => [claimName(found), found]));
    const matches = [...byName].filter(([name]) => PASTEABLE.test(name)).map(([, found]) => ({ file, found, rank: rankOf(file, found) }));
    kept = [...kept, ...matches.reverse().filter((match) => match.rank < Infinity)].sort((a, b) => a.rank - b.rank).slice(0, query.limit);
    if (!kept.some((match) => match.file === file)) fruitless++;
  }
  findings.functions = kept.map(({ file, found, rank }) => {
    const match = rank < RANK.otherCase ? 'exact' : rank >= RANK.partial && rank < RANK.near ? 'partial' : 'near';
    return { file, name: claimName(found), line: found.line, signature: found.signature, match };
  });
  return findings;
}
