import { isExcluded, type GlobSet } from '../../base/globs.js';
import type { PathTable } from '../../base/path-table.js';
import { statOf } from '../../base/paths.js';
import { agents } from './formats/agents.js';
import type { IndexLoader } from './index-loader.js';
import { FOLDER_WEIGHT, weightFor, type Rule, type RuleFile } from './rule.js';

export interface RuleOptions {
  /** Its `patterns` are in the order written. */
  files: GlobSet;
  scoped: boolean;
  always: boolean;
  maxBytes: number;
}

/** Options, with the files that fall under them. */
export interface RuleList extends RuleOptions {
  /** The files about to be written, relative to the root. Empty at session start. */
  targets: string[];
}

/**
 * - `named`: `files` names it
 * - `scope`: it is about a target
 * - `always`: it is about the whole project
 * - `glob`: a glob in `files` matches it
 * - `unknown`: its scope can't be read
 */
export type Ground = 'named' | 'scope' | 'always' | 'glob' | 'unknown';

export interface Candidate {
  found: RuleFile;
  ground: Ground;
  /** The rule that brings it in: itself, or one that imports it. */
  rule: Rule;
}

/** Sorts the entries of `files` into files that exist, and globs or folders to expand. */
export function splitEntries(root: string, patterns: string[]): { named: string[]; globs: string[] } {
  const named: string[] = [];
  const globs: string[] = [];
  for (const pattern of patterns) {
    const file = pattern
      .trim()
      .replace(/\\(?![()[\]])/g, '/')
      .replace(/^\.?\//, '');
    if (file.startsWith('!')) continue;
    const stats = statOf(`${root}/${file}`);
    if (stats?.isFile()) named.push(file);
    else if (stats || /[*?[{\\|]/.test(file)) globs.push(file);
  }
  return { named, globs };
}

/** The folders above a file, nearest first, without the root. */
function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let at = file.indexOf('/'); at >= 0; at = file.indexOf('/', at + 1)) folders.unshift(file.slice(0, at + 1));
  return folders;
}

/** The file that takes the rule's place. One that only imports others stands for the first of them. */
function mainFile(rule: Rule, ground: Ground): Candidate[] {
  const found = rule.content ? rule : rule.imports?.[0];
  return found ? [{ found, ground, rule }] : [];
}

const furtherFiles = (rule: Rule, ground: Ground): Candidate[] =>
  rule.imports?.slice(rule.content ? 0 : 1).map((found) => ({ found, ground, rule })) ?? [];

/** Imports come after all the rules of their rank, so that one file's imports can't crowd those out. */
const filesOf = (rules: Rule[], ground: Ground): Candidate[] =>
  rules.flatMap((rule) => mainFile(rule, ground)).concat(rules.flatMap((rule) => furtherFiles(rule, ground)));

/** Most specific first. */
function rulesAbout(target: string, rules: Rule[]): Candidate[] {
  const weighed: { candidate: Candidate; weight: number }[] = [];
  for (const rule of rules) {
    const weight = rule.replacedBy ? -1 : weightFor(rule, target);
    // A rule about the whole project comes later, unless it is so only by leaving some files out.
    if (weight < 0 || (weight === 0 && rule.scope !== 'globs')) continue;
    for (const candidate of mainFile(rule, 'scope')) weighed.push({ candidate, weight });
    const lastOfDepth = weight - (weight % FOLDER_WEIGHT) - 1;
    for (const candidate of furtherFiles(rule, 'scope')) weighed.push({ candidate, weight: lastOfDepth });
  }
  return weighed.sort((a, b) => b.weight - a.weight).map(({ candidate }) => candidate);
}

/** The best of every list, then the second best of each, so that no list uses up the cap alone. */
export function takeTurns<Item>(lists: Item[][]): Item[] {
  if (lists.length <= 1) return lists[0] ?? [];
  const turns: Item[][] = [];
  for (const list of lists) list.forEach((item, turn) => (turns[turn] ??= []).push(item));
  return turns.flat();
}

async function namedRules(loader: IndexLoader, named: string[], known?: PathTable<Rule>): Promise<Rule[]> {
  const atHand = named.flatMap((file) => known?.near(file).find((rule) => rule.file === file) ?? []);
  return atHand.length === named.length ? atHand : loader.load({ named });
}

/** Without `always`, these are still about each file that is written: the root's AGENTS.md, and a rule whose glob is `**`. */
export const isAboutEachFile = ({ file, include }: Rule): boolean =>
  agents.files.includes(file) || include?.some(({ weight }) => weight === 0) === true;

const aboutProject = (rules: Rule[], ...scopes: Rule['scope'][]): Rule[] =>
  scopes.flatMap((scope) => rules.filter((rule) => rule.scope === scope && !rule.folder && !rule.replacedBy));

/** Every file that the list could ask for, best first, with repeats. It looks only in the folders above the targets. */
export async function candidatesOf(loader: IndexLoader, list: RuleList): Promise<Candidate[]> {
  const { files, scoped, always, targets } = list;
  const kept = (rules: Rule[] = []): Rule[] =>
    files.exclude.length > 0 ? rules.filter(({ file }) => !isExcluded(files, file)) : rules;
  const entries = splitEntries(loader.place.root, files.patterns);
  const ofRoot = scoped ? await loader.tableOf('') : undefined;
  const named = kept(await namedRules(loader, entries.named, ofRoot));
  const { globs } = entries;
  const matched = globs.length > 0 ? await loader.table({ globs, exclude: files.exclude }) : undefined;
  // These two leave out rules that are only about certain files.
  const atRoot = kept(ofRoot?.near());
  const matches = matched?.near() ?? [];

  // Ten files of one package get one turn between them, not ten.
  const about = new Map<string, Candidate[]>();
  const unknown = new Set(aboutProject(matches, 'unknown'));
  for (const target of targets) {
    let near: Rule[] = [];
    for (const folder of scoped ? foldersAbove(target) : [])
      near = near.concat(kept((await loader.tableOf(folder))?.near(target)));
    near = near.concat(kept(ofRoot?.near(target)), matched?.near(target) ?? []);
    const found = rulesAbout(target, near);
    about.set(found.map((each) => each.found.file).join('\n'), found);
    for (const rule of near) if (rule.scope === 'unknown' && target.startsWith(rule.folder ?? '')) unknown.add(rule);
  }

  const general = always ? atRoot : targets.length > 0 ? atRoot.filter(isAboutEachFile) : [];
  const candidates = named
    .flatMap((rule) => mainFile(rule, 'named'))
    .concat(
      takeTurns([...about.values()]),
      named.flatMap((rule) => (scoped || !rule.content ? furtherFiles(rule, 'always') : [])),
      filesOf(aboutProject(general, 'folder'), 'always'),
      filesOf(aboutProject(matches, 'folder', 'always', 'none'), 'glob'),
      filesOf(aboutProject(general, 'always'), 'always'),
      filesOf(
        matches.filter(({ scope }) => scope === 'request'),
        'glob',
      ),
      filesOf([...unknown], 'unknown'),
    );
  return files.exclude.length > 0 ? candidates.filter(({ found }) => !isExcluded(files, found.file)) : candidates;
}
