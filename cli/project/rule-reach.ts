import { splitEntries, type RuleOptions } from '../../catalog/rules/candidates.js';
import { weightFor, type Rule } from '../../catalog/rules/rule.js';
import { settingsOf } from './gate-settings.js';
import { sampleOf, type ProjectFiles } from './project-files.js';
import {
  hasOwnScope,
  LIMIT_TEXTS,
  readingList,
  READS_GATE,
  scopeText,
  whyPassedOver,
  type ProjectRules,
  type ReadingList,
} from './project-rules.js';

const FILES_SAMPLED = 200;

/** How far the rules get under a policy. */
export interface RuleReach {
  /** At session start, then for guarded files from all over the project, and for one under each rule. */
  lists: ReadingList[];
  /** Rules that no write asks for. */
  unreached: Map<Rule, { why: string; matchesNothing?: boolean }>;
  /** By file, the first write that leaves it out. */
  leftOut: Map<string, { over: 'count' | 'size'; target: string }>;
}

/** The first of `files` that the rule is about. A rule whose scope can't be read may be about any in its folder. */
const fileUnder = (rule: Rule, files: string[]): string | undefined =>
  files.find((file) => (rule.scope === 'unknown' ? file.startsWith(rule.folder ?? '') : weightFor(rule, file) >= 0));

/** The files that some write asks for, also by way of a copy or an import. */
function reachedFiles({ policy, loader }: ProjectRules, lists: ReadingList[]): Set<string> {
  const asked = lists.flatMap((list) => list.asked);
  return new Set([
    ...asked.flatMap(({ found, rule, copies }) => [found.file, rule.file, ...copies]),
    // The sample may hold no file under an override.
    ...settingsOf<RuleOptions>(policy, READS_GATE).flatMap(
      ({ options }) => splitEntries(loader.place.root, options.files.patterns).named,
    ),
  ]);
}

export async function ruleReach(project: ProjectRules, files: ProjectFiles): Promise<RuleReach> {
  const examples = new Map(project.rules.filter(hasOwnScope).map((rule) => [rule, fileUnder(rule, files.guarded)]));
  const lists = new Map<string | undefined, ReadingList>();
  for (const target of new Set([undefined, ...sampleOf(files.guarded, FILES_SAMPLED), ...examples.values()]))
    lists.set(target, await readingList(project, target));

  const reach: RuleReach = { lists: [...lists.values()], unreached: new Map(), leftOut: new Map() };
  for (const { target, leftOut } of reach.lists)
    for (const { found, over } of leftOut)
      if (target && !reach.leftOut.has(found.file)) reach.leftOut.set(found.file, { over, target });

  const reached = reachedFiles(project, reach.lists);
  // A write only adds rules that rank higher, so what has no place at the start never has one.
  const crowdedOut = new Set(lists.get(undefined)?.leftOut.map(({ found }) => found.file));
  const [anySetting] = settingsOf<RuleOptions>(project.policy, READS_GATE);
  for (const rule of anySetting ? project.rules.filter(({ file }) => !reached.has(file)) : []) {
    const example = examples.get(rule);
    const options = lists.get(example)?.options ?? anySetting?.options;
    // One that lost its place to others was within reach.
    const why = reach.leftOut.get(rule.file)?.over !== 'count' && options && whyPassedOver(project, rule, options);
    if (why) reach.unreached.set(rule, { why });
    else if (crowdedOut.has(rule.file))
      reach.unreached.set(rule, {
        why: `others rank above it, and ${LIMIT_TEXTS[reach.leftOut.get(rule.file)?.over ?? 'count']}`,
      });
    else if (examples.has(rule) && !example) {
      const matchesNothing = !fileUnder(rule, files.all);
      const cause = matchesNothing ? 'matches no file' : 'holds none of the guarded "paths"';
      reach.unreached.set(rule, { why: `its scope, ${scopeText(rule)}, ${cause}`, matchesNothing });
    }
  }
  return reach;
}
