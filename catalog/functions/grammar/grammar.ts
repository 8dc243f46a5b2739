import type { Node } from 'web-tree-sitter';
import type { Import } from '../parsed-function.js';

export type { Node };

/**
 * - `signature`: a function without a body, which DRY refuses.
 * - `variable`: counts as a symbol at the top of a file; a `constant` does inside a class too.
 * - `owner`: lends its name to what it holds, and declares nothing itself.
 * - `closure`: has no name, and what it holds can't be reached from outside.
 */
export type Kind = 'function' | 'signature' | 'class' | 'type' | 'variable' | 'constant' | 'owner' | 'closure';

export interface Declaration {
  kind: Kind;
  name: string;
  node: Node;
  /** Its text before the name, with the decorators or attributes above it. */
  head: string;
  /** The comments above it, without their marks. */
  comment: string;
  /** What it lies within, outermost first. */
  within: Declaration[];
}

/** Node types, such as `identifier`, and fields of a parent, such as `assignment.left`. */
export type Places = string[];

/** Where a tree-sitter grammar keeps each thing. Its `node-types.json` lists the types and their fields. */
export interface Grammar {
  /** From an import of the `.wasm` file. */
  wasm: string;
  /** The text, with spaces in place of syntax that the grammar can't read. */
  simplified?(text: string): string;
  kinds: Record<string, Kind | ((node: Node) => Kind | undefined)>;
  /** Where the name isn't the field `name`. */
  nameOf?(node: Node): Node | null | undefined;
  /** An owner that is spelled in the function itself. */
  receiverOf?(node: Node): string | undefined;
  /** A second owner by which a DRY line may name a method. */
  otherOwnerOf?(found: Declaration): string | undefined;
  /** The function that a variable is set to. */
  heldBy?(node: Node): Node | null | undefined;
  /** Nodes that hold source which the grammar leaves unparsed, and how to get at it. */
  unparsed?: Record<string, (node: Node) => Node | null | undefined>;
  comments: string[];
  /** What may stand between a declaration and its comment. */
  decorators?: string[];
  docstringOf?(body: Node): Node | null | undefined;
  imports: Record<string, (node: Node) => Import[]>;

  isExported(found: Declaration): boolean;
  isDictated(found: Declaration): boolean;
  mayOverride?(found: Declaration): boolean;
  isTest?(found: Declaration): boolean;
  /** A function that only describes another, and so is left out of the catalog. */
  isStub?(found: Declaration): boolean;

  /** The compiler checks types, so a body with other types is no copy. */
  typed?: boolean;
  tokens: {
    /** These declare the names in them. */
    binders: Places;
    /** Within a binder, these declare nothing. */
    notBound?: Places;
    /** A name that is never a local, wherever it stands. */
    outerName?: RegExp;
    /** Beyond the names that follow a dot. */
    members?: Places;
    annotations: Places;
    /** Text between quotes. */
    strings: Places;
    numbers: RegExp;
    /** Blocks that have no brackets. */
    blocks?: Places;
    /** Where the result's type is. */
    result: string;
  };
}

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

export const textOf = (node: Node | null | undefined, name: string): string => field(node, name)?.text ?? '';
