import { ancestors, joinPath, statOf } from '../../base/paths.js';
import { isHookProcess } from '../../state/hook-process.js';
import type { Policy } from '../policy/policy.js';
import { gatesOnAnywhere } from './gate-groups.js';
import type { PolicyRun } from './policy-run.js';

/** Whether hooks keep the search index fresh. A personal policy also applies in folders such as the home folder, which get none. */
export const refreshesIndex = ({ backgroundIndex, scope, root }: Policy): boolean =>
  backgroundIndex &&
  process.env.PREFLIGHT_BACKGROUND_INDEX !== '0' &&
  (scope === 'project' || ancestors(root).some((folder) => statOf(joinPath(folder, '.git'))));

/** Starts a refresh when a session starts. Start events go missing, so a search that was cut short starts one too. */
export async function keepIndexFresh(run: PolicyRun): Promise<void> {
  const { event, policy, results, savesFiles } = run;
  const isDue = (event.phase === 'start' && !event.subagent) || results.some(({ cutShort }) => cutShort);
  if (!isDue || !savesFiles || !isHookProcess() || !refreshesIndex(policy)) return;
  if (!gatesOnAnywhere(run).some(({ id }) => policy.traits[id]?.searchesFunctions)) return;
  try {
    (await import('../../catalog/functions/index/background-refresh.lazy.js')).startRefresh(policy);
  } catch {
    // Searches work without the index, and the log shows those that suffer for it.
  }
}
