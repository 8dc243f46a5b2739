import { joinPath } from '../../../base/paths.js';
import type { SourceTree } from '../claimed-file.js';
import { hasGeneratedHeader, languageOf } from '../languages.js';
import { script } from '../languages/script.js';
import { filesToSearch, type OpenIndex } from '../search-index/open-index.js';
import { mayHoldAll, wordHashes } from '../search-index/word-filter.js';
import { escapePattern, grepSources } from '../search/grep.js';
import { readSource } from '../source-file.js';
import type { FunctionShape } from '../syntax/shape.js';

export type FileTest = (file: string) => boolean;
type Source = [file: string, text: string];

/** The files under `folder` that hold all the words of some wanted function, smallest first. */
type CandidateFinder = (folder: string, wanted: FunctionShape[]) => Promise<Source[]>;

const MAX_CANDIDATE_CHARACTERS = 4_000_000;
const SHARE_FOR_SEARCH = 0.9;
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

/** `index` is one of words. Without it, git searches. */
export function candidateFinder(tree: SourceTree, admit: FileTest, index: OpenIndex | undefined): CandidateFinder {
  const sample: string[] = [];
  return async function find(folder, wanted): Promise<Source[]> {
    const candidates: Source[] = [];
    let characters = 0;
    const isSampling = !index && sample.length < SAMPLE_SIZE;
    const deadline = performance.now() + tree.timeLeft() * SHARE_FOR_SEARCH;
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
    if (index) {
      const wordLists = wanted.map(({ words }) => wordHashes(words.join(' ')));
      const mayHoldOne = (filter: string): boolean => wordLists.some((words) => mayHoldAll(filter, words));
      for (const { file } of filesToSearch(index, folder, mayHoldOne))
        if (languageOf(file) === script && !onMatch(file)) break;
    } else {
      const anchors = new Set(wanted.map((found) => anchorOf(found, isSampling ? [] : sample)));
      await grepSources({
        root: tree.root,
        folder,
        extensions: script.extensions,
        pattern: [...anchors].map(escapePattern).join('|'),
        filesOnly: true,
        timeoutMs: deadline - performance.now(),
        onMatch,
      });
    }
    // A full sample means that an anchor was common after all, such as a helper that every file calls.
    if (isSampling && sample.length >= SAMPLE_SIZE) return find(folder, wanted);
    return candidates.sort(([, a], [, b]) => a.length - b.length);
  };
}
