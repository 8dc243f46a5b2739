import { realPath } from '../../base/paths.js';
import type { RuleList, RuleOptions } from '../../catalog/rules/candidates.js';
import { IndexLoader } from '../../catalog/rules/index-loader.js';
import { pickRules, type PickedRule } from '../../catalog/rules/pick-rules.js';
import type { Write } from '../../engine/contract/actions.js';
import type { GateContext, Project } from '../../engine/contract/gate.js';

export type Context = GateContext<RuleOptions>;

export const targetsOf = (writes: Write[]): string[] =>
  writes.flatMap(({ guarded, file }) => (guarded && file ? [file] : []));

async function pick({ root, stateDir }: Project, lists: RuleList[], thorough?: boolean): Promise<PickedRule[]> {
  return (await pickRules(new IndexLoader({ root: realPath(root), stateDir }, thorough), lists)).asked;
}

/** What is required whatever is written. */
export const requiredAtStart = ({ project, options }: Context, thorough?: boolean): Promise<PickedRule[]> =>
  pick(project, [{ ...options, targets: [] }], thorough);

const keyOf = ({ files, scoped, always, maxBytes }: RuleOptions): string =>
  JSON.stringify([files.patterns, scoped, always, maxBytes]);

function listsOf(context: Context, targets: string[]): RuleList[] {
  const lists = new Map<string, RuleList>();
  for (const file of targets) {
    const options = context.optionsFor(file);
    if (!options) continue;
    const list = lists.get(keyOf(options)) ?? { ...options, targets: [] };
    lists.set(keyOf(options), list);
    list.targets.push(file);
  }
  return [...lists.values()];
}

/** The gate runs once for each set of options in a call, and all those runs need the same answer. */
const sharedPicks = new WeakMap<Project, { targets: string; picks: PickedRule[] }>();

/** Overrides may give one call's files several lists. This is the share of the cap that goes to `targets`. */
export async function requiredForCall(context: Context, targets: string[]): Promise<PickedRule[]> {
  const { project, options } = context;
  const allTargets = targetsOf(context.allWrites);
  // After a script, the targets are files that it changed, and the call itself names none of them.
  if (allTargets.length === targets.length || !allTargets.includes(targets[0] ?? ''))
    return pick(project, [{ ...options, targets }]);
  let shared = sharedPicks.get(project);
  if (shared?.targets !== allTargets.join('\n')) {
    shared = { targets: allTargets.join('\n'), picks: await pick(project, listsOf(context, allTargets)) };
    sharedPicks.set(project, shared);
  }
  const own = keyOf(options);
  return shared.picks.filter(({ lists }) => [...lists].some((list) => keyOf(list) === own));
}
