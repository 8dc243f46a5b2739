import type { CatalogFunction } from '../catalog-function.js';
import { ownName } from '../outline.js';
import type { Token } from '../parsed-function.js';
import { stemsOf } from './words.js';

// A term is one thing that two functions can share, as a 32-bit hash. Raise INDEX_VERSION with any change to them.

/** What a function is found by. */
export interface Terms {
  /** The words of its own name. */
  name: Set<number>;
  /** How those words start, which an abbreviation shares. */
  starts: Set<number>;
  /** The words of its names, comment and body. */
  words: Set<number>;
  /** The names from outside, members and literals in its body, whole. */
  uses: Set<number>;
  /** Each run of three tokens, with names and literals blanked. */
  syntax: Set<number>;
}

const SEEDS = { name: 1, start: 2, word: 3, use: 4, syntax: 5, shape: 6, import: 7 };
const START_LENGTH = 3;

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193) ^ (hash >>> 15);

export function termOf(kind: keyof typeof SEEDS, text: string): number {
  let hash = Math.imul(SEEDS[kind], 0x9e3779b1);
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash >>> 0;
}

export const startTerm = (stem: string): number => termOf('start', stem.slice(0, START_LENGTH));

const blanked = ({ kind, text }: Token): number => termOf('syntax', kind === 'syntax' ? text : kind);

export function termsOf(found: CatalogFunction): Terms {
  const name = stemsOf(ownName(found));
  const [words, uses, syntax] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const texts = new Set([...found.path, ...found.parameters, found.summary]);
  let [first, second] = [0, 0];
  for (const token of found.tokens) {
    const { kind, text } = token;
    if (kind !== 'syntax' && kind !== 'number') texts.add(text);
    if (kind === 'type') continue;
    if (kind !== 'syntax' && kind !== 'local') uses.add(termOf('use', text));
    const third = blanked(token);
    if (first) syntax.add(mix(mix(mix(0, first), second), third) >>> 0);
    [first, second] = [second, third];
  }
  for (const text of texts) for (const stem of stemsOf(text)) words.add(termOf('word', stem));
  return {
    name: new Set(name.map((stem) => termOf('name', stem))),
    starts: new Set(name.map(startTerm)),
    words,
    uses,
    syntax,
  };
}
