import { relativeTo } from '../../../base/paths.js';
import { isSideFile, LANGUAGES } from '../languages.js';
import { lineNames, type LineName } from '../line-names.js';
import { nameParts } from '../outline.js';
import { searchNames } from '../search-index/search-names.js';
import { escapePattern, grepSources, type GrepEnd } from './grep.js';
import { ANY_NAME_PATTERN, declaring, holdingPattern, loosePattern, tightPattern } from './name-patterns.js';
import { nameRanker, RANK, type FunctionQuery } from './name-rank.js';

/** Why better matches may exist: time ran out, or too many names are alike to look at them all. */
export type Shortfall = 'time' | 'flood';

interface Candidate {
  file: string;
  rank: number;
}

// A name from the index costs far less than a line from git.
const FLOOD = { fromGit: 30_000, fromIndex: 60_000, withinMs: 400 };
/** With so many more files than are wanted holding the name itself, no slip of it would be listed. */
const PLENTY = { files: 200, withinMs: 600 };
const QUICK_SEARCH_MS = 200;

/** The files whose lines seem to declare a matching name, most promising first. */
export async function findCandidates(
  query: FunctionQuery,
): Promise<{ candidates: Candidate[]; incomplete?: Shortfall }> {
  const wanted = nameParts(query.name).at(-1) ?? query.name;
  const rankName = nameRanker(query);
  const [likelyRanks, otherRanks] = [new Map<string, number>(), new Map<string, number>()];
  const holders = new Set<string>();
  const started = performance.now();

  async function search(pattern: string, maxMatches: number = Infinity, isEnough?: () => boolean): Promise<GrepEnd> {
    let matches = 0;
    let firstMatchAt: number | undefined;
    const onNames = (file: string, names: LineName[]): boolean => {
      firstMatchAt ??= performance.now();
      for (const { name, likely } of names) {
        const [rank, ranks] = [rankName(name), likely ? likelyRanks : otherRanks];
        if (rank < (ranks.get(file) ?? Infinity)) ranks.set(file, rank);
        if (isEnough && likely && rank < RANK.near) holders.add(file);
      }
      if (isEnough?.()) return false;
      matches += query.index ? names.length : 1;
      // Late in git's search, finishing it is cheaper than starting a narrower one.
      return matches < maxMatches || (!query.index && performance.now() - firstMatchAt > FLOOD.withinMs);
    };
    const scope = { root: query.root, folder: query.folder, ignoreCase: !query.exactOnly, timeoutMs: query.timeLeft() };
    if (query.index) return searchNames(query.index, { ...scope, pattern, onNames });
    return grepSources({
      ...scope,
      extensions: LANGUAGES.flatMap(({ extensions }) => extensions),
      pattern: declaring(pattern),
      slowToMatch: pattern === loosePattern(wanted),
      onMatch: (file, line) => onNames(file, lineNames(line)),
    });
  }

  const flood = query.index ? FLOOD.fromIndex : FLOOD.fromGit;
  const hasPlenty = (): boolean => holders.size >= query.limit + PLENTY.files;
  const canNarrow = (): boolean => hasPlenty() && performance.now() - started < PLENTY.withinMs;
  let end = await (query.exactOnly ? search(escapePattern(wanted)) : search(loosePattern(wanted), flood, canNarrow));
  if (end === 'stopped' && hasPlenty()) end = await search(holdingPattern(wanted), flood);
  const flooded = end === 'stopped';
  const isSmallTree = performance.now() - started < QUICK_SEARCH_MS;
  if (flooded) end = await search(tightPattern(wanted));
  // Slips all over a name escape the patterns, but in a small tree every name can be compared.
  else if (likelyRanks.size + otherRanks.size === 0 && !query.exactOnly && isSmallTree)
    await search(ANY_NAME_PATTERN, FLOOD.fromGit);

  const state = relativeTo(query.root, query.stateDir);
  const inOrder = (ranks: Map<string, number>): Candidate[] =>
    [...ranks]
      .filter(([file]) => !state || !file.startsWith(`${state}/`))
      .map(([file, rank]) => ({ file, rank: rank + (isSideFile(file) ? RANK.sideFile : 0) }))
      .sort((a, b) => a.rank - b.rank || (a.file < b.file ? -1 : 1));
  const candidates = [...inOrder(likelyRanks), ...inOrder(otherRanks)];
  return { candidates, incomplete: end === 'timeout' ? 'time' : flooded ? 'flood' : undefined };
}
