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
const SHARE_FOR_GREP = 0.9;
const SAMPLE_SIZE = 100;
const SAMPLE_CHARACTERS = 5000;
const COMMON_WORD =
  /^(?:undefined|length|to[A-Z]\w+|includes|forEach|prototype|constructor|instanceof|typeof|continue|function|string|number|object|boolean|console|Promise|Object|String|Number|stringify|message|current|children|className|filter|reduce|use(?:State|Effect|Callback|Memo))$/;

const rarity = (word: string): number =>
  (COMMON_WORD.test(word) ? 3 : word.length) + (/[a-z][A-Z]|[_ ]/.test(word) ? 2 : 0);

/** The word that the fewest files are likely to hold, going by a sample of them if there is one. */
function anchorOf({ words }: FunctionShape, sample: string[]): string {
  const scored = words.map((word) => ({ word, files: sample.filter((text) => text.includes(word)).length }));
  // Every function has a bracket, at least.
  return scored.sort((a, b) => a.files - b.files || rarity(b.word) - rarity(a.word))[0]?.word.slice(0, 60) ?? '(';
}

/** The files under `folder` that hold all the words of some wanted function, smallest first. */
async function findCandidates(
  tree: SourceTree,
  folder: string,
  wanted: FunctionShape[],
  admit: FileTest,
  sample: string[],
): Promise<Source[]> {
  const candidates: Source[] = [];
  let characters = 0;
  const isSampling = sample.length < SAMPLE_SIZE;
  const anchors = new Set(wanted.map((found) => anchorOf(found, isSampling ? [] : sample)));
  const deadline = performance.now() + tree.timeLeft() * SHARE_FOR_GREP;
  const onMatch = (file: string): boolean => {
    const text = admit(file) ? readSource(joinPath(tree.root, file)).text : undefined;
    if (!text) return true;
    if (isSampling && sample.push(text.slice(0, SAMPLE_CHARACTERS)) >= SAMPLE_SIZE) return false;
    if (wanted.some(({ words }) => words.every((word) => text.includes(word))) && !hasGeneratedHeader(text)) {
      candidates.push([file, text]);
      characters += text.length;
    }
    return characters < MAX_CANDIDATE_CHARACTERS && performance.now() < deadline;
  };
  const pattern = [...anchors].map(escapePattern).join('|');
  const timeoutMs = deadline - performance.now();
  await grepSources({
    root: tree.root,
    folder,
    extensions: EXTENSIONS.script,
    pattern,
    filesOnly: true,
    timeoutMs,
    onMatch,
  });
  // A full sample means that an anchor was common after all, such as a helper that every file calls.
  if (isSampling && sample.length >= SAMPLE_SIZE) return findCandidates(tree, folder, wanted, admit, sample);
  return candidates.sort(([, a], [, b]) => a.length - b.length);
}

/** For each shape of `wanted`, a function on disk that has it, as far as time allows. */
export async function findOriginals(tree: SourceTree, wanted: PlacedFunction[], isLeftOut: FileTest): Promise<ByShape> {
  const originals: ByShape = new Map();
  const seen = new Set<string>();
  const admit = (file: string): boolean =>
    !seen.has(file) &&
    !isSideFile(file) &&
    !isLeftOut(file) &&
    relativeTo(tree.stateDir, joinPath(tree.root, file)) === undefined;
  const sample: string[] = [];
  let open = wanted;
  for (const folder of foldersToSearch(tree.root, wanted[0]?.file)) {
    if (open.length === 0) break;
    for (const [file, text] of await findCandidates(tree, folder, open, admit, sample)) {
      if (open.length === 0) break;
      seen.add(file);
      for (const found of (await shapesInTime(file, text, tree.timeLeft)) ?? []) {
        if (!originals.has(found.shape) && open.some(({ shape }) => shape === found.shape))
          originals.set(found.shape, { ...found, file });
      }
      open = open.filter(({ shape }) => !originals.has(shape));
    }
  }
  return originals;
}
