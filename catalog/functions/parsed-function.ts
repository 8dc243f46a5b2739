// What a language must make of a source file for the catalog. Search, `duplicates` and `reuse` know nothing else of it.

/**
 * - `local`: a parameter, or a name that the function declares. Without scopes, take any name that is bound anywhere in
 *   the function. Two locals of one name may be told apart by a suffix, as in `item#2`.
 * - `outer`: any other plain name, such as a function that it calls, a module or a constant. Also `this` and `self`.
 * - `member`: a field or method after a dot, a key in a literal, a keyword argument.
 * - `type`: a name in a type annotation or in the result type. Copies may differ in these.
 * - `string`: a string's content without its quotes, or a regular expression.
 * - `number`: as written. `true`, `null` and the like are `syntax`.
 * - `syntax`: a keyword, an operator or a bracket. Leave out commas and semicolons. Where layout makes the blocks, as in
 *   Python, give `{` and `}` around each.
 */
export type TokenKind = 'local' | 'outer' | 'member' | 'type' | 'string' | 'number' | 'syntax';

export interface Token {
  kind: TokenKind;
  text: string;
}

/** A named function that has a body. `path` must be one that a DRY line can name. */
export interface ParsedFunction {
  /** Its owners, then its name: `['Scene', 'bounds']`. */
  path: string[];
  /** From 1. The line of its name, not of a decorator or comment above it. */
  line: number;
  endLine: number;
  /** `(x: number): void`, on one line. */
  signature: string;
  /** The comments right above it (above its decorators too) and its docstring, with line ends and without `//`, `*` or `#`. */
  comment: string;
  /** Other modules can reach it: `export`, `pub`, `public`, a capital in Go, no leading underscore in Python. */
  exported: boolean;
  /** Declared inside another function, so that nothing else can call it. */
  nested: boolean;
  /**
   * Something else prescribes that it exists under this name: an override, a method of a trait or interface that is being
   * implemented, a constructor, `__eq__`, `main`, a route handler. Adding one is never a finding of `reuse`.
   */
  dictated: boolean;
  /** A public method of a class with a base class. Only the rest of the project can tell whether it overrides. */
  mayOverride?: boolean;
  /** Its language holds callers to its types, so a body with other types is no copy: neither could stand for the other. */
  typed?: boolean;
  /** A test that lives beside the code, such as Rust's `#[test]` and everything under `#[cfg(test)]`. */
  test?: boolean;
  /** Their names, in order, without `self` or a receiver. */
  parameters: string[];
  /** In source order: the `type` tokens of its parameters and result, then its body, inner functions included. No comments. */
  tokens: Token[];
}

export interface Import {
  /** As written: `./polygon.js`, `@acme/core`, `os.path`, `crate::geometry`, `example.com/acme/geometry`. */
  module: string;
  /** The names that it takes, as that module spells them. Empty if it takes the module whole. */
  names: string[];
}

export interface ParsedFile {
  /** In source order, outer ones first. */
  functions: ParsedFunction[];
  imports: Import[];
  /** Names that may stand for a function declared elsewhere, as in `const View = memo(Base)`. Only `find` looks at them. */
  aliases?: string[];
  /** It has a syntax error, so `functions` may be wrong or incomplete. */
  broken: boolean;
}
