import { buildIndex, type IndexCounts } from '../../catalog/functions/search-index/build-index.js';
import { isSearched } from '../../catalog/functions/search-index/checkout.js';
import { indexPath } from '../../catalog/functions/search-index/index-file.js';
import { runGit } from '../../base/git.lazy.js';
import { relativeTo } from '../../base/paths.js';
import { errorText } from '../../base/text.js';
import type { Policy } from '../../engine/policy/policy.js';
import { UsageError } from '../command.js';
import { count, counted } from '../output/format.js';
import { gatesThat } from './gate-settings.js';
import { withProgress } from '../output/progress.js';
import { GIT_LIMIT_MS } from './project-files.js';

export interface IndexOutcome extends IndexCounts {
  file: string;
}

/** Below this, `git grep` is about as quick. */
const LARGE_REPOSITORY_FILES = 20_000;

/** Whether the policy's hooks search, and in a repository that is too large to do so without an index. */
export function wantsIndex(policy: Policy): boolean {
  if (policy.scope !== 'project' || gatesThat(policy, (traits) => traits.searchesFunctions).length === 0) return false;
  const { output } = runGit(policy.root, ['ls-files', '-z'], GIT_LIMIT_MS);
  return output.split('\0').filter(isSearched).length >= LARGE_REPOSITORY_FILES;
}

export async function updateIndex(tree: { root: string; stateDir: string }): Promise<IndexOutcome> {
  const path = indexPath(tree.stateDir);
  const file = relativeTo(tree.root, path) ?? path;
  const counts = await withProgress('Indexing', (onProgress) => buildIndex(tree, onProgress)).catch((error) => {
    throw new Error(`${file} can't be written: ${errorText(error)}`, { cause: error });
  });
  if (counts === 'timeout') throw new Error('Git took too long to list the files, so the index is as it was.');
  if (counts === 'unavailable')
    throw new UsageError(`An index needs git, which finds no repository at ${tree.root}. Searches work without one.`);
  return { file, ...counts };
}

export function describeIndex({ file, indexed, read, changed }: IndexOutcome): string {
  const rest = changed > 0 ? ` Each search also reads ${counted(changed, 'changed or untracked file')}.` : '';
  return `${file} covers ${counted(indexed, 'source file')}, ${count(read)} of them read just now.${rest}`;
}
