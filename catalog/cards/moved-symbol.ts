import type { DryTarget } from './dry-target.js';
import type { SourceTree } from '../functions/claimed-file.js';
import { isSearched } from '../functions/index/sources.js';
import { isSideFile } from '../functions/languages.js';
import { bestNamed, nameParts } from '../functions/outline.js';
import { outlineSource, readSource } from '../functions/source-file.js';
import { escapePattern } from '../../base/text.js';

const MAX_PLACES = 3;

/** `file :: name` for the files that declare a class, type or constant of this name. The index holds only functions. */
export async function placesOf(tree: SourceTree & { files: string[] }, { name }: DryTarget): Promise<string[]> {
  const parts = nameParts(name);
  const keyword = 'class|const|enum|interface|struct|trait|type|record|static|var';
  const declares = new RegExp(`(?:\\b(?:${keyword}) +|^)${escapePattern(parts.at(-1) ?? '')}\\b`, 'm');
  const places: string[] = [];
  for (const file of tree.files.filter((each) => isSearched(each) && !isSideFile(each))) {
    if (places.length >= MAX_PLACES || tree.timeLeft() <= 0) break;
    const source = readSource(`${tree.root}/${file}`);
    if (!source.text?.includes(parts.at(-1) ?? '') || !declares.test(source.text)) continue;
    const { outline } = await outlineSource(`${tree.root}/${file}`, source);
    const found = bestNamed(outline?.symbols ?? [], parts);
    if (found && (found.exported || source.text.includes(`export default ${name}`))) places.push(`${file} :: ${name}`);
  }
  return places;
}
