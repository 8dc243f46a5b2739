import type { SourceTree } from '../claimed-file.js';
import { findByName, type FoundFunction } from './by-name.js';
import { Catalog, type CutShort } from './catalog.js';
import type { NameQuery } from './named-files.js';

const SEARCH_MS = 1650;

// The claims of one sheet share their `timeLeft`, and so share one deadline: two wrong lines don't take twice as long.
const deadlines = new WeakMap<SourceTree['timeLeft'], number>();

/** Where a function of this name really lives or, failing that, functions with a near name. */
export async function hintsFor(
  { root, stateDir, timeLeft }: SourceTree,
  query: NameQuery,
): Promise<{ hints: FoundFunction[]; cutShort?: CutShort }> {
  const deadline = deadlines.get(timeLeft) ?? performance.now() + SEARCH_MS;
  deadlines.set(timeLeft, deadline);
  const tree = { root, stateDir, timeLeft: (): number => Math.min(timeLeft(), deadline - performance.now()) };
  const catalog = await Catalog.shared(timeLeft, tree);
  const { functions, incomplete } = await findByName(catalog, query);
  const exact = functions.filter(({ match }) => match === 'exact');
  // Among a flood of like names the best were still looked at.
  return { hints: exact.length > 0 ? exact : functions, cutShort: incomplete === 'flood' ? undefined : incomplete };
}
