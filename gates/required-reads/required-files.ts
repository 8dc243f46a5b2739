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

/** The picks of each set of options that the targets fall under. */
async function pickTogether(context: Context, targets: string[]): Promise<Map<string, PickedRule[]>> {
  const lists = new Map<string, RuleList>();
  for (const file of targets) {
    const options = context.optionsFor(file);
    if (!options) continue;
    const key = keyOf(options);
    if (!lists.has(key)) lists.set(key, { ...options, targets: [] });
    lists.get(key)?.targets.push(file);
  }
  const picks = await pick(context.project, [...lists.values()]);
  return new Map([...lists].map(([key, list]) => [key, picks.filter((each) => each.lists.has(list))]));
}

/** What the agent's next edit will likely need. After a denial, that is the same edit again. */
export async function requiredNext(context: Context): Promise<PickedRule[]> {
  const denied = context.agent.facts.last<string[]>('denied files');
  return denied ? [...new Set([...(await pickTogether(context, denied)).values()].flat())] : requiredAtStart(context);
}

/** The gate runs once for each set of options in a call, and all those runs need the same answer. */
const sharedPicks = new WeakMap<Write[], { targets: Set<string>; picks?: Map<string, PickedRule[]> }>();

/** Overrides may give one call's files several lists. This is the share of the cap that goes to `targets`. */
export async function requiredForCall(context: Context, targets: string[]): Promise<PickedRule[]> {
  const { project, options, allWrites } = context;
  const shared = sharedPicks.get(allWrites) ?? { targets: new Set(targetsOf(allWrites)) };
  sharedPicks.set(allWrites, shared);
  // After a script, the targets are files that it changed, and the call itself names none of them.
  if (shared.targets.size === new Set(targets).size || !shared.targets.has(targets[0] ?? ''))
    return pick(project, [{ ...options, targets }]);
  shared.picks ??= await pickTogether(context, [...shared.targets]);
  return shared.picks.get(keyOf(options)) ?? [];
}
