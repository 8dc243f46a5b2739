import { joinPath, relativeTo } from '../../paths.js';
import { EXTENSIONS, isSideFile } from '../languages.js';
import { lineNames } from '../line-names.js';
import { nameParts } from '../outline.js';
import { grepSources, type GrepEnd } from './grep.js';
import { ANY_NAME_PATTERN, exactPattern, loosePattern, tightPattern } from './name-patterns.js';
import { nameRanker, RANK, type FunctionQuery } from './name-rank.js';

/** Why better matches may exist: time ran out, or too many names are alike to look at them all. */
export type Shortfall = 'time' | 'flood';

interface Candidate {
  file: string;
  rank: number;
  likely: boolean;
}

const FLOOD = { lines: 30_000, withinMs: 400 };
const QUICK_SEARCH_MS = 200;

/** The files whose lines seem to declare a matching name, most promising first. */
export async function findCandidates(
  query: FunctionQuery,
): Promise<{ candidates: Candidate[]; incomplete?: Shortfall }> {
  const wanted = nameParts(query.name).at(-1) ?? query.name;
  const rankName = nameRanker(query);
  const best = new Map<string, Candidate>();
  const started = performance.now();

  function search(pattern: string, maxLines: number = Infinity): Promise<GrepEnd> {
    let lines = 0;
    let firstLineAt: number | undefined;
    const onMatch = (file: string, line: string): boolean => {
      firstLineAt ??= performance.now();
      for (const { name, likely } of lineNames(line)) {
        const rank = rankName(name);
        const key = `${Number(likely)}${file}`;
        if (rank < (best.get(key)?.rank ?? Infinity)) best.set(key, { file, rank, likely });
      }
      // Late in a search, finishing it is cheaper than starting a narrower one.
      return ++lines !== maxLines || performance.now() - firstLineAt > FLOOD.withinMs;
    };
    const extensions = Object.values(EXTENSIONS).flat();
    return grepSources({
      ...query,
      extensions,
      pattern,
      ignoreCase: !query.exactOnly,
      slowToMatch: pattern === loosePattern(wanted),
      timeoutMs: query.timeLeft(),
      onMatch,
    });
  }

  let end = await (query.exactOnly ? search(exactPattern(wanted)) : search(loosePattern(wanted), FLOOD.lines));
  const flooded = end === 'stopped';
  const isSmallTree = performance.now() - started < QUICK_SEARCH_MS;
  if (flooded) end = await search(tightPattern(wanted));
  // Slips all over a name escape the patterns, but in a small tree every name can be compared.
  else if (best.size === 0 && !query.exactOnly && isSmallTree) await search(ANY_NAME_PATTERN, FLOOD.lines);

  const candidates = [...best.values()].filter(
    ({ file }) => relativeTo(query.stateDir, joinPath(query.root, file)) === undefined,
  );
  for (const candidate of candidates) if (isSideFile(candidate.file)) candidate.rank += RANK.sideFile;
  candidates.sort((a, b) => Number(b.likely) - Number(a.likely) || a.rank - b.rank);
  return { candidates, incomplete: end === 'timeout' ? 'time' : flooded ? 'flood' : undefined };
}
