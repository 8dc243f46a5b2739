import { clip } from '../../base/text.js';

export interface Declared {
  /** Its owners, then its name: `['Scene', 'bounds']`. */
  path: string[];
  line: number;
  endLine: number;
  /** Other modules can reach it. */
  exported: boolean;
}

export interface DeclaredFunction extends Declared {
  /** `(x: number): void`, on one line. */
  signature: string;
}

/** What a name can be, short of a function. */
export type OtherKind = 'import' | 'type' | 'signature' | 'class' | 'value';

/** The module offers `module`'s `target` as `path`. For `export *` both are empty. */
export interface ReExport {
  path: string[];
  module: string;
  target: string[];
  /** From `export type`, which passes on no function. */
  typeOnly?: boolean;
}

/** What one source file declares. */
export interface Outline {
  functions: DeclaredFunction[];
  /** Classes, types and top-level constants. */
  symbols: Declared[];
  others: Map<string, OtherKind>;
  /** Each imported name's origin, by its local name. */
  imports: Map<string, Omit<ReExport, 'path'>>;
  reExports: ReExport[];
  /** Where a parser that goes on after a syntax error met the first. What it found holds, but there may be more. */
  errorLine?: number;
}

export const emptyOutline = (): Outline => ({
  functions: [],
  symbols: [],
  others: new Map(),
  imports: new Map(),
  reExports: [],
});

const MAX_SIGNATURE_LENGTH = 100;

export const shortSignature = (written: string): string =>
  clip(written.replace(/\s+/g, ' ').replace(/(?<=\() |,? (?=\))/g, ''), MAX_SIGNATURE_LENGTH);

/** `Scene.bounds`, `Scene#bounds`, `Scene::bounds` and `Scene.prototype.bounds` are one name. */
export const nameParts = (name: string): string[] =>
  name.split(/[.#]|::/).filter((part) => part !== '' && part !== 'prototype');

export const ownName = ({ path }: { path: string[] }): string => path.at(-1) ?? '';

/** The name to put in a DRY line. */
export const claimName = ({ path }: { path: string[] }): string => path.slice(-2).join('.');

export const startsWith = (path: string[], start: string[]): boolean =>
  start.every((part, index) => path[index] === part);

export const endsWith = (path: string[], end: string[]): boolean =>
  end.length > 0 && startsWith(path.slice(-end.length), end);

/** What `name` means among `declared`: of several, the one with the fewest owners, and then an exported one. */
export const bestNamed = (declared: Declared[], name: string[]): Declared | undefined =>
  declared
    // A key such as `'billing.resolve'` is one part of a path, and two of a name.
    .filter(({ path }) => endsWith(path, name) || endsWith(path.flatMap(nameParts), name))
    .sort((a, b) => a.path.length - b.path.length || Number(b.exported) - Number(a.exported))[0];

export const dryLine = (file: string, name: string): string => `DRY: ${file} :: ${name}`;
