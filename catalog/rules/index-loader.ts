import { digest } from '../../base/digest.js';
import { statOf } from '../../base/paths.js';
import { readIndex, stamp, type IndexPlace, type IndexSource, type Rule, type Watch } from './rule-index.js';

const INDEX_VERSION = 1;

/** Returns a loader for one query. It stats a file once, however many indexes watch it. */
export function indexLoader({ root, stateDir, refresh }: IndexPlace): (source: IndexSource) => Promise<Rule[]> {
  const stamps = new Map<string, number>();
  const isUnchanged = ({ path, was }: Watch): boolean => {
    const now = stamps.get(path) ?? stamp(statOf(`${root}/${path}`));
    stamps.set(path, now);
    return now === was;
  };
  return async (source) => {
    const key = JSON.stringify({ version: INDEX_VERSION, root, ...source });
    const path = `${stateDir}/cache/rules-${digest(key)}.jsonl`;
    const cached = readIndex(path, key);
    if (cached && !(refresh && cached.wide) && cached.watched.every(isUnchanged)) return cached.rules;
    const { rebuildIndex } = await import('./rule-indexer.lazy.js');
    return rebuildIndex({ root, stateDir }, source, { path, key });
  };
}
