import { joinPath, relativeTo } from '../../base/paths.js';
import { MIB } from '../../base/text.js';
import type { AddedFunction, Additions, FileChange } from '../../catalog/functions/catalog.lazy.js';
import { mayAddFunction } from '../../catalog/functions/changes/adds-function.js';
import { hasGeneratedHeader, isSideFile, languageOf } from '../../catalog/functions/languages.js';
import type { Write } from '../../engine/contract/actions.js';
import { NO_FILE_TEXT, type GateContext } from '../../engine/contract/gate.js';
import { previousText, resultingText } from '../../engine/contract/resulting-text.js';
import type { Finding } from '../../engine/contract/verdict.js';

/** All that the search needs, none of which depends on a session. `writes` are judged, and the rest of `allWrites` may excuse a move. */
export type Writing = Pick<GateContext<unknown>, 'writes' | 'allWrites' | 'project' | 'timeLeft'>;

interface Texts {
  before: string;
  after: string;
  mayAdd: boolean;
}

const BUDGET_MS = 1500;
const SHARE_FOR_CHANGE = 0.75;

// Several gates ask about the same call, and each may be asked twice.
const knownTexts = new WeakMap<Write, Texts | undefined>();
const knownChanges = new WeakMap<Write, FileChange | undefined>();
const knownAdditions = new WeakMap<Write, { key: string; additions: Promise<Additions> }>();

const isSource = (file: string | undefined): file is string => !!file && !!languageOf(file) && !isSideFile(file);

function readTexts(write: Write): Texts | undefined {
  const { file, guarded } = write;
  if (!file || !languageOf(file)) return undefined;
  const after = write.change === 'delete' ? '' : resultingText(write);
  const before = after === undefined || after.length > MIB ? undefined : previousText(write, MIB);
  if (before === undefined || after === undefined) return undefined;
  return { before, after, mayAdd: guarded && mayAddFunction(file, before, after) };
}

function textsOf(write: Write): Texts | undefined {
  if (!knownTexts.has(write)) knownTexts.set(write, readTexts(write));
  return knownTexts.get(write);
}

function readChange(write: Write, writes: Write[]): FileChange | undefined {
  const { file, source } = write;
  if (!isSource(file)) return undefined;
  const texts = textsOf(write);
  if (!texts || hasGeneratedHeader(texts.after)) return undefined;
  const { before, after, mayAdd } = texts;
  // In a finished change, a renamed file may have been edited too.
  const isMoved =
    !write.edits?.length &&
    write.content === undefined &&
    writes.some((other) => other.change === 'delete' && other.path === source);
  return { file, before, after, checked: mayAdd && !isMoved };
}

/** Whether `test` holds for the text of some source file before and after a write. It costs less than `changesOf`. */
export const someChange = ({ writes, allWrites }: Writing, test: (file: string, texts: Texts) => boolean): boolean =>
  writes.some(({ guarded }) => guarded) &&
  [...allWrites, ...writes].some((write) => {
    const texts = textsOf(write);
    return texts !== undefined && test(write.file ?? '', texts);
  });

/** The source files that the writes change, less any whose text before or after isn't known. It loads no parser. */
export function changesOf({ writes, allWrites }: Writing): FileChange[] {
  if (!writes.some(({ guarded }) => guarded)) return [];
  const judged = new Set(writes);
  const lastWrites = new Map([...allWrites, ...writes].map((write) => [write.path, write]));
  return [...lastWrites.values()].flatMap((write) => {
    if (!knownChanges.has(write)) knownChanges.set(write, readChange(write, allWrites));
    const change = knownChanges.get(write);
    return change ? { ...change, checked: change.checked && judged.has(write) } : [];
  });
}

async function search(
  { allWrites, project, timeLeft }: Writing,
  changes: FileChange[],
  budgetMs: number,
): Promise<Additions> {
  const deadline = performance.now() + Math.min(budgetMs, timeLeft());
  const { addedFunctions } = await import('../../catalog/functions/catalog.lazy.js');
  const { root, stateDir } = project;
  const isTouched = (file: string): boolean =>
    allWrites.some(({ path, change }) => change !== 'mkdir' && relativeTo(path, joinPath(root, file)) !== undefined);
  return addedFunctions({ root, stateDir, changes, isTouched, timeLeft: () => deadline - performance.now() });
}

/** The functions that the writes add. Undefined, with nothing loaded, if a look at the text shows that they add none. */
export function additionsOf(writing: Writing, budgetMs: number = BUDGET_MS): Promise<Additions> | undefined {
  // Most writes end here, before the patterns for tests and generated files are compiled.
  if (!someChange(writing, (_, { mayAdd }) => mayAdd)) return undefined;
  const changes = changesOf(writing);
  const key = changes.flatMap(({ file, checked }) => (checked ? file : [])).join('\0');
  const [first] = writing.writes;
  if (!key || !first) return undefined;
  if (knownAdditions.get(first)?.key !== key)
    knownAdditions.set(first, { key, additions: search(writing, changes, budgetMs) });
  return knownAdditions.get(first)?.additions;
}

/** The same for a finished change, which may be large. No call waits for it. */
export const additionsOfChange = (writing: Writing): Promise<Additions> | undefined =>
  additionsOf(writing, writing.timeLeft() * SHARE_FOR_CHANGE);

/** Where a finding about an added function lies. */
export const placeOf = (
  { root }: Writing['project'],
  { file, line, name }: AddedFunction,
): Omit<Finding, 'message'> => ({ path: joinPath(root, file), line, subject: name });

/** The `missingFromLog` of a gate that judges added functions. */
export const sourceTextMissing = ({ writes }: Pick<Writing, 'writes'>): string | undefined =>
  writes.some(({ guarded, change, file }) => guarded && change === 'write' && isSource(file))
    ? NO_FILE_TEXT
    : undefined;
