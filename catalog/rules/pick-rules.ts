import { candidatesOf, takeTurns, type Candidate, type RuleList } from './candidates.js';
import { IndexLoader } from './index-loader.js';

export const MAX_REQUIRED_READS = 4;

export interface PickedRule extends Candidate {
  /** Other files that say the same, so that reading any of them will do. */
  copies: string[];
  /** The lists that want it. */
  lists: Set<RuleList>;
}

export interface Picks {
  asked: PickedRule[];
  /** For the cap on the number of files, or for `maxBytes`. */
  leftOut: (PickedRule & { over: 'count' | 'size' })[];
}

function choose(candidates: { candidate: Candidate; list: RuleList }[]): Picks {
  const asked = new Map<string | undefined, PickedRule>();
  const leftOut = new Map<string | undefined, Picks['leftOut'][number]>();
  let spent = 0;
  for (const { candidate, list } of candidates) {
    const { file, content, bytes } = candidate.found;
    const cost = candidate.ground === 'named' ? 0 : bytes;
    const isTooLarge = cost > 0 && spent + cost > list.maxBytes;
    const isFull = asked.size === MAX_REQUIRED_READS;
    const over = cost > list.maxBytes || (isTooLarge && !isFull) ? 'size' : isFull ? 'count' : undefined;
    const same = asked.get(content) ?? (over && leftOut.get(content));
    if (same) {
      if (same.found.file !== file) same.copies.push(file);
      same.lists.add(list);
      continue;
    }
    const pick = { ...candidate, copies: [], lists: new Set([list]) };
    if (over) leftOut.set(content, { ...pick, over });
    else {
      // Another list may have had no room for it.
      leftOut.delete(content);
      asked.set(content, pick);
      spent += cost;
    }
  }
  return { asked: [...asked.values()], leftOut: [...leftOut.values()] };
}

/** What one call must read. Overrides may give its files several lists, which share the cap and the budget. */
export async function pickRules(loader: IndexLoader, lists: RuleList[]): Promise<Picks> {
  const ranked: { candidate: Candidate; list: RuleList }[][] = [];
  for (const list of lists) ranked.push((await candidatesOf(loader, list)).map((candidate) => ({ candidate, list })));
  const picks = choose(takeTurns(ranked));
  const isStale = loader.isWrongAbout(picks.asked.map(({ rule }) => rule));
  return isStale ? pickRules(new IndexLoader(loader.place, true), lists) : picks;
}
