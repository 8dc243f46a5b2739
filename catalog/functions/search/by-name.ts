import { joinPath } from '../../../base/paths.js';
import { isSideFile } from '../languages.js';
import { claimName, endsWith, nameParts, ownName, type DeclaredFunction } from '../outline.js';
import { outlineSource, parsesInTime, readSource } from '../source-file.js';
import type { Catalog, CutShort } from './catalog.js';
import { nameRanker, RANK } from './name-rank.js';
import { namedFiles, type NameQuery } from './named-files.js';

export interface FoundFunction {
  file: string;
  name: string;
  line: number;
  signature: string;
  match: 'exact' | 'partial' | 'near' | 'words' | 'like';
  /** The first sentence of its comment, for a match by words or likeness. */
  summary?: string;
}

export interface Findings {
  /** Best first. */
  functions: FoundFunction[];
  /** Why better matches may exist. `flood`: too many names are alike to look at them all. */
  incomplete?: CutShort | 'flood';
  /** Files that seem to declare the very name but can't be read or parsed, each with the cause. */
  skipped: { file: string; cause: string }[];
}

interface Match {
  file: string;
  found: DeclaredFunction;
  rank: number;
}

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

/** Functions called `name` or nearly so. The best files are checked as a DRY line would be. */
export async function findByName(catalog: Catalog, query: NameQuery): Promise<Findings> {
  const { root, timeLeft } = catalog.tree;
  const parts = nameParts(query.name);
  const wanted = parts.at(-1) ?? query.name;
  const rankName = nameRanker(wanted, query.exactOnly);
  const { files: candidates, isLate } = namedFiles(catalog, wanted, query);
  const findings: Findings = { functions: [], incomplete: isLate ? 'time' : catalog.cutShort, skipped: [] };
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
    const source = readSource(joinPath(root, file));
    const isLate = !parsesInTime(source.text ?? '', timeLeft);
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
