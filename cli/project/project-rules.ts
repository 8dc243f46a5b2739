import { isExcluded } from '../../base/globs.js';
import { realPath } from '../../base/paths.js';
import { allRules, FreshLoader, misnamedRules } from '../../catalog/rules/all-rules.js';
import { isAboutEachFile, splitEntries, type RuleOptions } from '../../catalog/rules/candidates.js';
import type { IndexLoader } from '../../catalog/rules/index-loader.js';
import { MAX_REQUIRED_READS, pickRules, type Picks } from '../../catalog/rules/pick-rules.js';
import type { Rule } from '../../catalog/rules/rule.js';
import { overridesFor, settingUnder, type Policy } from '../../engine/policy/policy.js';
import { count } from '../output/format.js';
import { settingsOf } from './gate-settings.js';
import type { ProjectFiles } from './project-files.js';

export const READS_GATE = 'required-reads';

export interface ProjectRules {
  policy: Policy;
  loader: IndexLoader;
  /** Every file in a rule format, and every other that a list of `files` holds. */
  rules: Rule[];
  /** Files in a folder of rules that their names keep from being rules. */
  misnamed: Set<string>;
}

/** What is asked for before a write to `target`, or without one at the start of a session. */
export interface ReadingList extends Picks {
  target?: string;
  /** Undefined where the gate is off. */
  options?: RuleOptions;
}

/** The files that the `files` of any setting name or match. */
async function listedRules(policy: Policy, loader: IndexLoader): Promise<Rule[]> {
  const rules: Rule[][] = [];
  for (const { options } of settingsOf<RuleOptions>(policy, READS_GATE)) {
    const { named, globs } = splitEntries(loader.place.root, options.files.patterns);
    rules.push(await loader.load({ named: named.filter((file) => !isExcluded(options.files, file)) }));
    if (globs.length > 0) rules.push(await loader.load({ globs, exclude: options.files.exclude }));
  }
  return rules.flat();
}

export async function projectRules(policy: Policy, files: ProjectFiles): Promise<ProjectRules> {
  const loader = new FreshLoader({ root: realPath(policy.root), stateDir: policy.stateDir });
  const known = [...(await allRules(loader, files.all)), ...(await listedRules(policy, loader))];
  const byFile = new Map(known.map((rule) => [rule.file, rule]));
  const misnamed = misnamedRules(files.all).filter((file) => !byFile.has(file));
  const rules = [...byFile.values(), ...(await loader.load({ named: misnamed }))];
  return { policy, loader, rules, misnamed: new Set(misnamed) };
}

export async function readingList({ policy, loader }: ProjectRules, target?: string): Promise<ReadingList> {
  const options = settingUnder(policy, READS_GATE, overridesFor(policy, target))?.options as RuleOptions | undefined;
  const picks = await pickRules(loader, options ? [{ ...options, targets: target ? [target] : [] }] : []);
  return { ...picks, target, options };
}

/** Whether it is about some files and not others. */
export const hasOwnScope = ({ scope, folder }: Rule): boolean =>
  scope === 'globs' || (folder !== undefined && scope !== 'request');

/** Why a file that a write would ask for is left out. */
export const LIMIT_TEXTS = {
  count: `only ${MAX_REQUIRED_READS} files are asked for at once`,
  size: 'it does not fit in "maxBytes"',
};

export function scopeText({ scope, folder, notes }: Rule): string {
  if (scope === 'globs') return `${notes?.globs?.join(', ')}${folder ? ` in ${folder}` : ''}`;
  if (scope === 'folder' || scope === 'always') return folder ? `${folder}**` : 'always';
  return { request: 'on request', unknown: 'unreadable', none: 'none of its own' }[scope];
}

/** Why the rule is passed over under these options, whatever file is written. */
export function whyPassedOver({ misnamed }: ProjectRules, rule: Rule, options: RuleOptions): string | undefined {
  if (isExcluded(options.files, rule.file)) return '"files" excludes it';
  if (misnamed.has(rule.file)) return 'its host reads no file with that ending in that folder';
  if (!rule.content && !rule.imports) return rule.notes?.faults[0] ? `it ${rule.notes.faults[0]}` : 'it holds no text';
  if (rule.replacedBy) return `${rule.replacedBy} replaces it`;
  if (rule.scope === 'request') return 'it has no scope, so its host loads it only on request';
  if (rule.content && rule.bytes > options.maxBytes)
    return `its ${count(rule.bytes)} bytes are over "maxBytes" (${count(options.maxBytes)})`;
  if (!options.scoped) return '"scoped" is off';
  const needsAlways = (rule.scope === 'folder' || rule.scope === 'always') && !rule.folder && !isAboutEachFile(rule);
  return needsAlways && !options.always && rule.content ? 'it always applies, but "always" is off' : undefined;
}
