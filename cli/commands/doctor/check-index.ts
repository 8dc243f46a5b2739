import { existingIndex, readColumns } from '../../../catalog/functions/search-index/index-file.js';
import { openIndex } from '../../../catalog/functions/search-index/open-index.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { counted } from '../../output/format.js';
import { GIT_LIMIT_MS } from '../../project/project-files.js';
import { wantsIndex } from '../../project/search-index.js';
import { finding, type Finding } from './finding.js';

const MAX_CHANGED_FILES = 5000;
const FIX = 'Run `preflight index`, and again after a large merge.';
const COST = 'Hints and duplicate warnings may be dropped for lack of time.';

/** Notes only: the index is a checkout's own, so a fresh clone in CI never has one. */
export async function* checkIndex(policy: Policy): AsyncGenerator<Finding> {
  if (!wantsIndex(policy)) return;
  const path = existingIndex(policy.stateDir);
  if (path === undefined) {
    yield finding('note', 'index-missing', `This large repository has no search index. ${COST}`, FIX);
    return;
  }
  const tree = { ...policy, timeLeft: (): number => GIT_LIMIT_MS };
  // Opening checks only the columns that it reads.
  const index = readColumns(path, ['words']) && (await openIndex(tree, 'names'));
  if (index && index.changed.length <= MAX_CHANGED_FILES) return;
  const fault = index
    ? `lacks ${counted(index.changed.length, 'changed or untracked file')}`
    : 'is not used: it is far out of date, damaged or from another release';
  yield finding('note', 'index-stale', `The search index ${fault}. ${COST}`, FIX);
}
