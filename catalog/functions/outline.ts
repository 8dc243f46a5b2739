export interface DeclaredFunction {
  /** Its owners, then its name: `['Scene', 'bounds']`. */
  path: string[];
  line: number;
  /** `(x: number): void`, on one line. */
  signature: string;
  /** Other modules can reach it. */
  exported: boolean;
}

/** What a name can be, short of a function. */
export type OtherKind = 'import' | 'type' | 'signature' | 'class' | 'value';

/** The module offers `module`'s `target` as `path`. For `export *` both are empty. */
export interface ReExport {
  path: string[];
  module: string;
  target: string[];
}

/** What one source file declares. */
export interface Outline {
  functions: DeclaredFunction[];
  others: Map<string, OtherKind>;
  /** Each imported name's origin, by its local name. */
  imports: Map<string, Omit<ReExport, 'path'>>;
  reExports: ReExport[];
}

export const emptyOutline = (): Outline => ({ functions: [], others: new Map(), imports: new Map(), reExports: [] });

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

export const dryLine = (file: string, name: string): string => `DRY: ${file} :: ${name}`;
