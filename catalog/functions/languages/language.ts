import type { Outline } from '../outline.js';
import type { ParsedFile } from '../parsed-function.js';

/** All that is known of one language. Every call loads this, so a parser is only ever reached by `await import()`. */
export interface Language {
  name: string;
  /** Functions can be reused within a family: TypeScript and Vue are one. */
  family: string;
  extensions: string[];
  /** The program in the `#!` line of a file that has no extension. */
  interpreter?: RegExp;
  /** Paths, beyond those that all languages share. */
  testFile?: RegExp;
  generatedFile?: RegExp;
  /**
   * The name of the function that a line seems to declare, as the first group that matches. It is a cheap guess, which
   * only decides whether a text is worth parsing. Without it, the guess is that for JavaScript, in `line-names.ts`.
   */
  declarationLine?: RegExp;
  /** Its files seldom can use each other's functions, so a write isn't searched for copies. */
  standsAlone?: boolean;
  /** One syntax error keeps all of a file's functions from verifying, so the catalog offers none of them. */
  failsWhole?: boolean;
  /** For DRY. It may throw on a syntax error. With `focus`, it may leave out what holds none of those words. */
  outline(file: string, text: string, focus?: string[]): Promise<Outline>;
  /** For the catalog. */
  parse(file: string, text: string): Promise<ParsedFile>;
}
