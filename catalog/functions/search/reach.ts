import { readText, MIB } from '../../../base/text.js';
import { packageOf } from '../../../state/project-root.js';
import type { CatalogFunction } from '../catalog-function.js';
import { languageOf } from '../languages.js';
import type { Catalog } from './catalog.js';

/** What the best reach adds to a likeness, for the order only. */
export const REACH_BONUS = 3;
/** The least reach of an exported function that the new file can import. */
export const READILY_IMPORTED = 0.75;
/** A method needs its class, and often an object of it. */
const METHOD_SHARE = 0.6;

const familyOf = (file: string): string | undefined => languageOf(file)?.family;

/** Whether code in one file could call code in the other. */
export const shareLanguage = (one: string, other: string): boolean => familyOf(one) === familyOf(other);

/** Tells, from 0 to 1, how readily a function can be reused: it is exported, used elsewhere, and importable from `from`. */
export function reachFrom(catalog: Catalog, from: string | undefined): (found: CatalogFunction) => number {
  const { root } = catalog.tree;
  const manifest = (folder: string | undefined): string =>
    readText(`${root}/${folder ?? '.'}/package.json`, MIB).text ?? '';
  const home = from === undefined ? undefined : packageOf(root, from);
  const ownManifest = manifest(home);
  const importable = new Map<string | undefined, boolean>([[home, true]]);

  function isImportable(file: string): boolean {
    const folder = packageOf(root, file);
    if (!importable.has(folder)) {
      const name = /"name"\s*:\s*("[^"]+")/.exec(manifest(folder))?.[1];
      importable.set(folder, name !== undefined && ownManifest.includes(name));
    }
    return importable.get(folder) === true;
  }

  return (found) => {
    if (found.nested) return 0;
    if (found.file === from) return 1;
    const importable = Number(from === undefined || isImportable(found.file));
    // One that isn't exported could be, unless it is a private method.
    if (!found.exported) return found.path.length > 1 ? 0 : 0.05 + 0.2 * importable;
    const used = Math.min(1, Math.log1p(catalog.importers(found.path[0] ?? '')) / Math.log(10));
    const ease = 0.35 + 0.25 * used + 0.4 * importable;
    return found.path.length > 1 ? METHOD_SHARE * ease * Math.max(used, 0.3) : ease;
  };
}
