import type { SourceTree } from '../claimed-file.js';
import { stemsOf } from '../terms/words.js';
import { findByName, type Findings, type FoundFunction } from './by-name.js';
import { findByWords } from './by-words.js';
import type { Candidate } from './candidate.js';
import { Catalog } from './catalog.js';

export const foundAs = (
  match: FoundFunction['match'],
  { file, name, line, signature, summary }: Candidate,
): FoundFunction => ({ file, name, line, signature, match, ...(summary && { summary }) });

/** What `preflight find` answers to a name, a part of one, a slip for one, or plain words. */
export async function findFunctions(tree: SourceTree, text: string, limit: number): Promise<Findings> {
  const catalog = await Catalog.open(tree);
  const isName = !/\s/.test(text);
  const named: Findings = isName ? await findByName(catalog, { name: text, limit }) : { functions: [], skipped: [] };
  const isSettled = named.functions.length >= limit || named.functions.some(({ match }) => match === 'exact');
  if (isSettled || (isName && named.functions.length > 0 && stemsOf(text).length < 2)) return named;
  const isNew = (found: Candidate): boolean =>
    !named.functions.some(({ file, name }) => file === found.file && name === found.name);
  const described = (await findByWords(catalog, text, limit)).filter(isNew).map((found) => foundAs('words', found));
  const functions = [...named.functions, ...described].slice(0, limit);
  return { ...named, functions, incomplete: named.incomplete ?? catalog.cutShort };
}
