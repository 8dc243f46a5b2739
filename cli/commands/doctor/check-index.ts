import { indexState } from '../../../catalog/functions/index/refresh-index.js';
import type { Policy } from '../../../engine/policy/policy.js';
import { refreshesIndex } from '../../../engine/run/index-upkeep.js';
import { counted } from '../../output/format.js';
import { wantsIndex } from '../../project/search-index.js';
import { finding, type Finding } from './finding.js';

const MAX_CHANGED_FILES = 200;
const BY_HAND = 'The background refresh is off, so run `preflight index`, and again after a large merge.';
const BY_ITSELF = 'The next session sees to that in the background. To have it now, run `preflight index`.';
const COST = 'Searches for existing functions may be cut short.';

/** Notes only: the index is a checkout's own, so a fresh clone in CI never has one. */
export async function* checkIndex(policy: Policy): AsyncGenerator<Finding> {
  if (!(await wantsIndex(policy))) return;
  const fix = refreshesIndex(policy) ? BY_ITSELF : BY_HAND;
  const { exists, changed } = await indexState(policy);
  if (!exists) yield finding('note', 'index-missing', `This repository has no search index. ${COST}`, fix);
  else if (changed >= MAX_CHANGED_FILES) {
    const fault = `lacks ${counted(changed, 'source file')}: it is out of date, damaged or from another release`;
    yield finding('note', 'index-stale', `The search index ${fault}. ${COST}`, fix);
  }
}
