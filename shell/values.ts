import { clip } from '../base/text.js';
import type { LineRange } from '../engine/contract/actions.js';

/** Stands for a piece of text that is known only at run time. No real argument can hold this character. */
export const HOLE = '\0';

/** Lines of a file on their way through a pipeline. They are a read only if they reach the agent. */
export interface FilePiece {
  path: string;
  range?: LineRange;
  uncertain?: boolean;
  /** Numbered or edited on the way, so no exact copy. */
  altered?: boolean;
}

/** File names, one a line. They are looked for only if another command uses them. */
type NamesPiece = () => string[];

/** What flows through standard input or output. */
export type Stream = (string | FilePiece | NamesPiece)[];

export interface Outcome {
  output: Stream;
  /** Whether the command succeeds, where that is certain. */
  ok?: boolean;
  /** The folder that a failing `cd` was meant to reach. */
  meant?: string;
}

/** Output of which nothing is known. */
export const OPAQUE: Stream = [HOLE];

/** Success, with no output. */
export const DONE: Outcome = { output: [], ok: true };

export const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

export const isKnown = (text: string): boolean => !text.includes(HOLE);

/** Fit for a message. */
export const showValue = (text: string): string => clip(text.replaceAll(HOLE, '$...').replace(/\s+/g, ' '));

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

/** Decodes the escapes that printf, `echo -e` and most languages share. `literal` lists characters that stand for themselves. */
export const decodeEscapes = (text: string, literal: string = ''): string =>
  text.replace(
    /\\(.)/gs,
    (whole, letter: string) =>
      ESCAPES[letter] ?? (literal.includes(letter) ? letter : /\w/.test(letter) ? HOLE : whole),
  );
