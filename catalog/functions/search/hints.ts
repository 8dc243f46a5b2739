import type { SourceTree } from '../claimed-file.js';
import { findByName, type FoundFunction } from './by-name.js';
import { Catalog, type CutShort } from './catalog.js';
import type { NameQuery } from './named-files.js';

const SEARCH_MS = 1650;

// The claims of one sheet share their `timeLeft`, and so share one search: two wrong lines don't take twice as long.
const catalogs = new WeakMap<SourceTree['timeLeft'], Catalog>();

/** Where a function of this name really lives or, failing that, functions with a near name. */
export async function hintsFor(
  { root, stateDir, timeLeft }: SourceTree,
  query: NameQuery,
): Promise<{ hints: FoundFunction[]; cutShort?: CutShort }> {
  const deadline = performance.now() + SEARCH_MS;
  const tree = { root, stateDir, timeLeft: (): number => Math.min(timeLeft(), deadline - performance.now()) };
  const catalog = catalogs.get(timeLeft) ?? (await Catalog.open(tree));
  catalogs.set(timeLeft, catalog);
  const { functions, incomplete } = await findByName(catalog, query);
  const exact = functions.filter(({ match }) => match === 'exact');
  // Among a flood of like names the best were still looked at.
  return { hints: exact.length > 0 ? exact : functions, cutShort: incomplete === 'flood' ? undefined : incomplete };
}
