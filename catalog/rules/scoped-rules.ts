import { statOf } from '../../base/paths.js';
import { ruleAt, type IndexSource, type Rule } from './rule-index.js';

interface Owner {
  /** `''` for the root, else a relative folder with its closing slash. */
  folder: string;
  agentsFile: Rule | undefined;
  rules: Rule[];
}

interface ScopedRules {
  matching: Rule[];
  /** Rules near the targets whose globs can't be read. */
  unknown: Rule[];
}

/** The folders above a file, nearest first. */
function foldersAbove(file: string): string[] {
  const folders = [''];
  for (let at = file.indexOf('/'); at >= 0; at = file.indexOf('/', at + 1)) folders.unshift(file.slice(0, at + 1));
  return folders;
}

/** The weight of the rule's most specific glob that matches one of the target's spellings, or -1. */
function matchWeight(rule: Rule, target: string, spellings: string[]): number {
  let best = -1;
  const matches = (source: string): boolean => spellings.some((file) => new RegExp(source, 's').test(file));
  rule.include?.forEach(({ pieces, source, weight }) => {
    if (weight > best && pieces.every((piece) => target.includes(piece)) && matches(source)) best = weight;
  });
  return best >= 0 && rule.exclude?.some(matches) ? -1 : best;
}

function rulesFor(target: string, owners: Owner[]): Rule[] {
  const matching: { rule: Rule; weight: number }[] = [];
  for (const { folder, rules } of owners) {
    // A package's globs are relative to it, but some teams write them from the root.
    const spellings = folder ? [target.slice(folder.length), target] : [target];
    rules.forEach((rule) => {
      const weight = matchWeight(rule, target, spellings);
      if (weight >= 0) matching.push({ rule, weight });
    });
  }
  const ranked = matching.sort((a, b) => b.weight - a.weight).map(({ rule }) => rule);
  const nearest = owners.find(({ agentsFile }) => agentsFile)?.agentsFile;
  return nearest ? [nearest, ...ranked] : ranked;
}

/** The best rule of every list, then the second best of each, so that no target uses up the cap alone. */
function takeTurns(lists: Rule[][]): Rule[] {
  const taken = new Map<string, Rule>();
  // Ten files of one package get one turn between them, not ten.
  let queues = [...new Map(lists.map((list) => [list.map(({ file }) => file).join('\n'), list])).values()];
  for (; queues.length > 0; queues = queues.filter((queue) => queue.length > 0)) {
    for (const queue of queues) {
      const rule = queue.shift();
      if (rule && !taken.has(rule.file)) taken.set(rule.file, rule);
    }
  }
  return [...taken.values()];
}

/** Each target's nearest AGENTS.md, then the rules that match it. It looks only in the folders above the targets. */
export async function scopedRules(
  root: string,
  targets: string[],
  load: (source: IndexSource) => Promise<Rule[]>,
): Promise<ScopedRules> {
  const owners = new Map<string, Owner>();
  const lists: Rule[][] = [];
  for (const target of targets) {
    const above: Owner[] = [];
    for (const folder of foldersAbove(target)) {
      const owner = owners.get(folder) ?? {
        folder,
        agentsFile: statOf(`${root}/${folder}AGENTS.md`)?.isFile() ? ruleAt(root, `${folder}AGENTS.md`) : undefined,
        rules: statOf(`${root}/${folder}.cursor/rules`)?.isDirectory() ? await load({ owner: folder }) : [],
      };
      owners.set(folder, owner);
      above.push(owner);
    }
    lists.push(rulesFor(target, above));
  }
  return {
    matching: takeTurns(lists),
    unknown: [...owners.values()].flatMap(({ rules }) => rules.filter((rule) => rule.scopeUnknown)),
  };
}
