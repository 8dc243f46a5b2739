import { joinPath, relativeTo } from '../../paths.js';
import type { SourceTree } from '../claimed-file.js';
import { EXTENSIONS, hasGeneratedHeader, isSideFile } from '../languages.js';
import { escapePattern, foldersToSearch, grepSources } from '../search/grep.js';
import { readSource } from '../source-file.js';
import type { FunctionShape } from '../syntax/shape.js';
import { shapesInTime } from './shapes-in-time.js';

export type PlacedFunction = FunctionShape & { file: string };
type Source = [file: string, text: string];
type ByShape = Map<string, PlacedFunction>;
type FileTest = (file: string) => boolean;

const MAX_CANDIDATE_CHARACTERS = 4_000_000;
const SHARE_FOR_GREP = 0.8;
const COMMON_WORD = /^(?:undefined|length|to[A-Z]\w+|includes|forEach|prototype|constructor|instanceof|typeof|continue|function|string|number|object|boolean|console|Promise|Object|String|Number|stringify|message|current|children|className|filter|reduce|use(?:State|Effect|Callback|Memo))$/;

const rarity = (word: string): number => (COMMON_WORD.test(word) ? 3 : word.length) + (/[a-z][A-Z]|[_ ]/.test(word) ? 2 : 0);

/** The word that the fewest files are likely to hold. Every function has a bracket, at least. */
const anchorOf = ({ words }: FunctionShape): string =>
  words.reduce((best, word) => (rarity(word) > rarity(best) ? word : best), '(').slice(0, 60);

/** The files under `folder` that hold all the words of some wanted function, smallest first. */
async function findCandidates(tree: SourceTree, folder: string, wanted: FunctionShape[], admit: FileTest): Promise<Source[]> {
  const candidates: Source[] = [];
  let characters = 0;
  const deadline = performance.now() + tree.timeLeft() * SHARE_FOR_GREP;
  const onMatch = (file: string): boolean => {
    const text = admit(file) ? readSource(joinPath(tree.root, file)).text : undefined;
    if (text && wanted.some(({ words }) => words.every((word) => text.includes(word))) && !hasGeneratedHeader(text)) {
      candidates.push([file, text]);
      characters += text.length;
    }
    return characters < MAX_CANDIDATE_CHARACTERS && performance.now() < deadline;
  };
  const pattern = [...new Set(wanted.map(anchorOf))].map(escapePattern).join('|');
  const timeoutMs = deadline - performance.now();
  await grepSources({ root: tree.root, folder, extensions: EXTENSIONS.script, pattern, filesOnly: true, timeoutMs, onMatch });
  return candidates.sort(([, a], [, b]) => a.length - b.length);
}

/** For each shape of `wanted`, a function on disk that has it, as far as time allows. */
export async function findOriginals(tree: SourceTree, wanted: PlacedFunction[], isLeftOut: FileTest): Promise<ByShape> {
  const originals: ByShape = new Map();
  const seen = new Set<string>();
  const admit = (file: string): boolean =>
    !seen.has(file) && !isSideFile(file) && !isLeftOut(file) && relativeTo(tree.stateDir, joinPath(tree.root, file)) === undefined;
  let open = wanted;
  for (const folder of foldersToSearch(tree.root, wanted[0]?.file)) {
    if (open.length === 0) break;
    for (const [file, text] of await findCandidates(tree, folder, open, admit)) {
      if (open.length === 0) break;
      seen.add(file);
      for (const found of (await shapesInTime(file, text, tree.timeLeft)) ?? []) {
        if (!originals.has(found.shape) && open.some(({ shape }) => shape === found.shape)) originals.set(found.shape, { ...found, file });
      }
      open = open.filter(({ shape }) => !originals.has(shape));
    }
  }
  return originals;
}
