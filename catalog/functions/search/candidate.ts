import type { CatalogFunction } from '../catalog-function.js';
import { claimName } from '../outline.js';

/** An existing function, as it is shown to an agent. */
export interface Candidate {
  file: string;
  /** As a DRY line has it. */
  name: string;
  line: number;
  endLine: number;
  signature: string;
  /** The first sentence of its comment, or nothing. It is the project's text, so quote it as such. */
  summary: string;
  exported: boolean;
  /** It has the very body of the function that it was found for. */
  exactCopy: boolean;
  /** Higher is better. Comparable only within one kind of search. */
  score: number;
}

export const firstSentence = (text: string): string => /^.*?[.!?。](?=\s+[^a-z]|$)|^.*/.exec(text)?.[0] ?? '';

export function candidateOf(found: CatalogFunction, score: number, exactCopy: boolean = false): Candidate {
  const { file, line, endLine, signature, exported } = found;
  const summary = firstSentence(found.summary);
  return { file, name: claimName(found), line, endLine, signature, summary, exported, exactCopy, score };
}
