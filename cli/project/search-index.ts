import { isSearched } from '../../catalog/functions/index/sources.js';
import { indexPath } from '../../catalog/functions/index/index-file.js';
import { refreshIndex, type IndexCounts } from '../../catalog/functions/index/refresh-index.js';
import { listFiles } from '../../base/list-files.lazy.js';
import { relativeTo } from '../../base/paths.js';
import { errorText } from '../../base/text.js';
import type { Policy } from '../../engine/policy/policy.js';
import { count, counted } from '../output/format.js';
import { gatesThat } from './gate-settings.js';
import { withProgress } from '../output/progress.js';
import { GIT_LIMIT_MS } from './project-files.js';

export interface IndexOutcome extends IndexCounts {
  file: string;
}

/** A hook can parse fewer than this in the time that it has. */
const LARGE_REPOSITORY_FILES = 200;

/** Whether the policy's hooks search, and in a repository that is too large to do so without an index. */
export async function wantsIndex(policy: Policy): Promise<boolean> {
  if (policy.scope !== 'project' || gatesThat(policy, (traits) => traits.searchesFunctions).length === 0) return false;
  const files = await listFiles(policy.root, { which: 'tracked', timeoutMs: GIT_LIMIT_MS });
  return files.filter(isSearched).length >= LARGE_REPOSITORY_FILES;
}

export async function updateIndex(tree: { root: string; stateDir: string }): Promise<IndexOutcome> {
  const path = indexPath(tree);
  const file = relativeTo(tree.root, path) ?? path;
  const counts = await withProgress('Indexing', (onProgress) => refreshIndex(tree, onProgress)).catch((error) => {
    throw new Error(`${file} can't be written: ${errorText(error)}`, { cause: error });
  });
  return { file, ...counts };
}

export function describeIndex({ file, indexed, read }: IndexOutcome): string {
  return `${file} covers ${counted(indexed, 'source file')}, ${count(read)} of them read just now.`;
}
