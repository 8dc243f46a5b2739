import type { Copy, FileChange } from '../catalog/functions/catalog.lazy.js';
import { isJudged, mayAddFunction } from '../catalog/functions/changes/adds-function.js';
import { hasGeneratedHeader, isSideFile, languageOf } from '../catalog/functions/languages.js';
import { joinPath, relativeTo } from '../base/paths.js';
import { clip, MIB, readText } from '../base/text.js';
import type { Write } from '../engine/contract/actions.js';
import { defineGate, NO_FILE_TEXT, type Project } from '../engine/contract/gate.js';
import { resultingText } from '../engine/contract/resulting-text.js';
import { deny } from '../engine/contract/verdict.js';

const BUDGET_MS = 1500;
const MAX_LISTED = 4;

/** Undefined for a file that is left out, or whose text before or after isn't known. */
function changeOf(write: Write, writes: Write[]): FileChange | undefined {
  const { file, path, source } = write;
  if (file === undefined || !languageOf(file) || isSideFile(file)) return undefined;
  const current = readText(path, MIB);
  const before = current.problem === 'missing' ? '' : current.text;
  const after = write.change === 'delete' ? '' : resultingText(write);
  if (before === undefined || after === undefined || after.length > MIB || hasGeneratedHeader(after)) return undefined;
  const isMoved = !write.edits?.length && writes.some((other) => other.change === 'delete' && other.path === source);
  return { file, before, after, checked: write.guarded && !isMoved && mayAddFunction(file, before, after) };
}

function describe(copies: Copy[], project: Project): string {
  const show = (file: string): string => project.show(joinPath(project.root, file));
  const lines = copies
    .slice(0, MAX_LISTED)
    .map(
      ({ added, original }) =>
        `- ${clip(added.name)} in ${show(added.file)} has the same body as ${clip(original.name)} in ${show(original.file)}:${original.line}`,
    );
  if (copies.length > MAX_LISTED) lines.push(`- and ${copies.length - MAX_LISTED} more`);
  const advice = ['Use the existing one instead of a copy. Export it, or move it to a shared module, if you need to.'];
  if (copies.some(({ added, original }) => added.file !== original.file)) {
    advice.push('If you are moving it, remove it from the old file: then it is no duplicate.');
  }
  return [
    `This adds ${copies.length > 1 ? 'functions' : 'a function'} that the project already has:`,
    ...lines,
    advice.join(' '),
  ].join('\n');
}

export default defineGate({
  id: 'duplicates',
  kind: 'procedural',
  traits: { judges: 'guarded-writes', searchesFunctions: true },
  description: 'Names the existing function when a write adds a copy of it.',
  defaultMode: 'warn',

  async before({ writes, project, timeLeft }) {
    if (!writes.some(({ guarded }) => guarded)) return undefined;
    const deadline = performance.now() + Math.min(BUDGET_MS, timeLeft());
    const lastWrites = new Map(writes.map((write) => [write.path, write]));
    const changes = [...lastWrites.values()].flatMap((write) => changeOf(write, writes) ?? []);
    if (!changes.some(({ checked }) => checked)) return undefined;

    const { addedFunctions, copiedFunctions } = await import('../catalog/functions/catalog.lazy.js');
    const additions = await addedFunctions({
      root: project.root,
      stateDir: project.stateDir,
      changes,
      isTouched: (file) =>
        writes.some(
          ({ path, change }) => change !== 'mkdir' && relativeTo(path, joinPath(project.root, file)) !== undefined,
        ),
      timeLeft: () => deadline - performance.now(),
    });
    const { copies } = copiedFunctions(additions);
    return copies.length > 0 ? deny(describe(copies, project), { reason: 'deny-duplicate' }) : undefined;
  },

  missingFromLog: ({ writes }) =>
    writes.some(({ guarded, change, file = '' }) => guarded && change === 'write' && isJudged(file))
      ? NO_FILE_TEXT
      : undefined,
});
