import type { PathTable } from '../../base/path-table.js';
import { baseName } from '../../base/paths.js';
import { buildIndex } from './build-index.js';
import { FORMATS, PLACES } from './formats/index.js';
import { IndexLoader } from './index-loader.js';
import { originOf } from './origin.js';
import { ruleTable, type IndexSource } from './rule-index.js';
import type { Rule } from './rule.js';

/** For commands: it reads every file anew, so its rules have their notes, and it stores nothing. */
export class FreshLoader extends IndexLoader {
  protected override async read(source: IndexSource): Promise<PathTable<Rule>> {
    return ruleTable((await buildIndex(this.place, source)).rules);
  }
}

/** The rules of every folder that holds some, the root's first. `files` lists the project. */
export async function allRules(loader: IndexLoader, files: string[]): Promise<Rule[]> {
  // By the first name alone, since git lists a linked folder as a file.
  const firstNames = new Set(PLACES.map((place) => place.split('/')[0]));
  const folders = new Set(['']);
  for (const names of files.map((file) => file.split('/'))) {
    const at = names.findIndex((name) => firstNames.has(name));
    if (at > 0) folders.add(`${names.slice(0, at).join('/')}/`);
  }
  const rules: Rule[][] = [];
  for (const folder of folders) rules.push(await loader.rulesOf(folder));
  return rules.flat();
}

/** Markdown in a folder of rules, under a name that its host passes over, such as `.cursor/rules/style.md`. */
export function misnamedRules(files: string[]): string[] {
  const folders = FORMATS.flatMap(({ rules }) => rules?.folders ?? []);
  return files.filter(
    (file) =>
      /\.mdc?$/i.test(file) &&
      !/^readme\./i.test(baseName(file)) &&
      !/\/(workflows|hooks|skills)\//.test(file) &&
      folders.some((folder) => `/${file}`.includes(`/${folder}/`)) &&
      !originOf(file),
  );
}

/** The first of the root's own files that has text and that the whole team has. One that only imports comes last. */
export async function mainRuleFile(loader: IndexLoader, files: string[]): Promise<string | undefined> {
  const shared = (await loader.rulesOf('')).filter(
    ({ scope, file }) => scope === 'folder' && !file.includes('.local.') && files.includes(file),
  );
  return (shared.find(({ content }) => content) ?? shared.find(({ imports }) => imports))?.file;
}
