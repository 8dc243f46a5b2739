import { joinPath } from '../../../base/paths.js';
import { isSideFile } from '../languages.js';
import { claimName, endsWith, nameParts, ownName, type DeclaredFunction } from '../outline.js';
import { outlineSource, parsesInTime, readSource } from '../source-file.js';
import { findCandidates, type Shortfall } from './candidates.js';
import { nameRanker, RANK, type FunctionQuery } from './name-rank.js';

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
  incomplete?: Shortfall;
  /** Files that seem to declare the very name but can't be read or parsed, each with the cause. */
  skipped: { file: string; cause: string }[];
}

interface Match {
  file: string;
  found: DeclaredFunction;
  rank: number;
}

const RESERVED_FOR_PARSING_MS = 100;
// How many files may be parsed in vain, before and after the first find.
const MAX_FRUITLESS = { before: 40, after: 6 };
const PASTEABLE = /^[\w$.\u00a1-\uffff-]+$/;

/** Each DRY line once, and each function once, however many names its class has. */
function bestMatches(matches: Match[], limit: number): Match[] {
  const best: Match[] = [];
  for (const match of matches.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank)) {
    const name = claimName(match.found);
    const repeats = ({ file, found }: Match): boolean =>
      file === match.file &&
      (claimName(found) === name || (found.line === match.found.line && ownName(found) === ownName(match.found)));
    if (best.length < limit && PASTEABLE.test(name) && !best.some(repeats)) best.push(match);
  }
  return best;
}

/** Functions called `name` or nearly so. Text search picks the files, and only the best of them are parsed. */
export async function findFunctions(query: FunctionQuery): Promise<Findings> {
  const parts = nameParts(query.name);
  const rankName = nameRanker(query);
  const { candidates, incomplete } = await findCandidates({
    ...query,
    timeLeft: () => query.timeLeft() - RESERVED_FOR_PARSING_MS,
  });
  const findings: Findings = { functions: [], incomplete, skipped: [] };
  const rankOf = (file: string, found: DeclaredFunction): number =>
    rankName(ownName(found)) +
    (endsWith(found.path.slice(0, -1), parts.slice(0, -1)) || parts.length === 1 ? 0 : RANK.otherOwner) +
    (isSideFile(file) ? RANK.sideFile : 0) +
    (found.exported ? 0 : RANK.unexported);

  let kept: Match[] = [];
  const parsed = new Set<string>();
  let fruitless = 0;
  for (const { file, rank } of candidates) {
    if (parsed.has(file) || rank >= (kept[query.limit - 1]?.rank ?? Infinity)) continue;
    const source = readSource(joinPath(query.root, file));
    const isLate = !parsesInTime(source.text ?? '', query.timeLeft);
    if (isLate || fruitless >= MAX_FRUITLESS[kept.length > 0 ? 'after' : 'before']) {
      if (isLate) findings.incomplete = 'time';
      else if (kept.length < query.limit) findings.incomplete ??= 'flood';
      break;
    }
    parsed.add(file);
    const { outline, cause } = await outlineSource(file, source);
    if (cause !== undefined && rank < RANK.otherCase) findings.skipped.push({ file, cause });
    const matches = (outline?.functions ?? []).map((found) => ({ file, found, rank: rankOf(file, found) }));
    kept = bestMatches([...kept, ...matches], query.limit);
    if (!kept.some((match) => match.file === file)) fruitless++;
  }
  findings.functions = kept.map(({ file, found, rank }) => {
    const match = rank < RANK.otherCase ? 'exact' : rank >= RANK.partial && rank < RANK.near ? 'partial' : 'near';
    return { file, name: claimName(found), line: found.line, signature: found.signature, match };
  });
  return findings;
}
