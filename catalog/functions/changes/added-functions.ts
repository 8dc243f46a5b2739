import { catalogFunctions, type CatalogFunction } from '../catalog-function.js';
import type { SourceTree } from '../claimed-file.js';
import { recordOf, type FileRecord } from '../index/file-record.js';
import { hasGeneratedHeader, isSideFile } from '../languages.js';
import { claimName, ownName } from '../outline.js';
import type { ParsedFile } from '../parsed-function.js';
import { leadTo } from '../search/by-likeness.js';
import { Catalog, type CutShort } from '../search/catalog.js';
import { cosine } from '../search/likeness.js';
import { parseFunctions, parsesInTime } from '../source-file.js';
import { termsOf } from '../terms/terms.js';
import { unoptimised } from '../unoptimised.js';

/** One file of a call or a diff, relative to the root. A new file has an empty `before`, a deleted one an empty `after`. */
export interface FileChange {
  file: string;
  before: string;
  after: string;
  /** Whether the functions that it gains are to be looked for. The others only tell a move from a copy. */
  checked: boolean;
}

export interface ChangeQuery extends SourceTree {
  changes: FileChange[];
  /** Whether the call may change this file too, so that what is on disk says nothing about it. */
  isTouched?(file: string): boolean;
}

export interface AddedFunction extends CatalogFunction {
  /** As a DRY or NEW line has it. */
  name: string;
  /** All the comments right above it, where `preflight-ignore` would stand. */
  comment: string;
  /** The names that its file imports. */
  imported: Set<string>;
}

/** Pass one of these to both `copiedFunctions` and `similarFunctions`, and they share its work. */
export interface Additions {
  added: AddedFunction[];
  /** The project as the change leaves it, less `added`. Missing if nothing is added. */
  catalog?: Catalog;
  cutShort?: CutShort;
}

const NOTHING: ParsedFile = { functions: [], imports: [], broken: false };
const MAX_ADDED = 200;
/** So much of a removed function's body in a new one makes that a rename, though it was edited on the way. */
const RENAMED_ABOVE = 0.7;

/** Those of `after` that are left once each of `before` has cancelled one with the same key. */
function surplus<Item extends CatalogFunction>(
  after: Item[],
  before: CatalogFunction[],
  key: (found: CatalogFunction) => string,
): Item[] {
  const counts = new Map<string, number>();
  for (const found of before) counts.set(key(found), (counts.get(key(found)) ?? 0) + 1);
  return after.filter((found) => {
    const left = counts.get(key(found)) ?? 0;
    counts.set(key(found), left - 1);
    return left <= 0;
  });
}

/** Less those that a removed function has become: one with its body, its name, or most of its body. */
function withoutMoved(named: AddedFunction[], removed: CatalogFunction[]): AddedFunction[] {
  let [added, gone] = [named, removed];
  for (const key of [({ shape }: CatalogFunction): string => shape, ownName])
    [added, gone] = [surplus(added, gone, key), surplus(gone, added, key)];
  const bodyOf = (found: CatalogFunction): Set<number> => {
    const { uses, syntax } = termsOf(found);
    return new Set([...uses, ...syntax]);
  };
  const bodies = gone.slice(0, MAX_ADDED).map(bodyOf);
  return added.slice(0, MAX_ADDED).filter((found) => {
    const body = bodyOf(found);
    const place = bodies.findIndex((old) => cosine(body, old, () => 1) > RENAMED_ABOVE);
    return place < 0 || bodies.splice(place, 1).length === 0;
  });
}

/** The functions that a change really adds: none that is edited in place, moved or renamed, and none in tests or generated files. */
export async function addedFunctions(query: ChangeQuery): Promise<Additions> {
  const [named, removed, records]: [AddedFunction[], CatalogFunction[], FileRecord[]] = [[], [], []];
  for (const { file, before, after, checked } of query.changes) {
    if (isSideFile(file) || hasGeneratedHeader(after)) continue;
    if (!parsesInTime(before + after, query.timeLeft, 'catalog')) return { added: [], cutShort: 'time' };
    const [old, now] = await Promise.all([before, after].map((text) => (text ? parseFunctions(file, text) : NOTHING)));
    if (!old || !now) continue;
    // What is made of a file with a syntax error is good enough to excuse a move, but not to object to.
    const isJudged = checked && !old.broken && !now.broken;
    const [had, has] = unoptimised(() => [catalogFunctions(file, old), catalogFunctions(file, now)] as const);
    const identity = (found: CatalogFunction): string => `${claimName(found)} ${found.shape}`;
    const [changed, gone] = [surplus(has, had, identity), surplus(had, has, identity)];
    const imported = new Set(now.imports.flatMap(({ names }) => names));
    // A name that was there before is a function edited in place.
    for (const found of isJudged ? surplus(changed, gone, claimName) : [])
      named.push(Object.assign(found, { name: claimName(found), imported }));
    for (const found of surplus(gone, changed, claimName)) removed.push(found);
    records.push({ ...recordOf(file, '', { ...now, functions: [] }), functions: has });
  }
  const added = withoutMoved(named, removed).filter((found) => ownName(found) !== 'constructor');
  if (added.length === 0) return { added };

  const changed = new Set(query.changes.map(({ file }) => file));
  const catalog = await Catalog.open(query, (file) => changed.has(file) || query.isTouched?.(file) === true);
  await catalog.readMissing(leadTo(added));
  const isNew = new Set<CatalogFunction>(added);
  catalog.addUnwritten(
    records.map((record) => ({ ...record, functions: record.functions.filter((found) => !isNew.has(found)) })),
  );
  return { added, catalog };
}

/** Whether `inner` is declared within `outer`. */
export const contains = (outer: CatalogFunction, inner: CatalogFunction): boolean =>
  outer.file === inner.file && outer.size > inner.size && outer.line <= inner.line && inner.endLine <= outer.endLine;
