import { anchorPath } from '../../base/paths.js';
import { MIB, readText } from '../../base/text.js';
import type { WriteAction } from '../../engine/contract/actions.js';
import { joinLines } from '../values.js';
import { applyHunks } from './apply-hunks.js';
import { parseEnvelope } from './envelope.js';
import type { FilePatch } from './file-patch.js';
import { parseUnified } from './unified.js';

const MAX_FILE_BYTES = 2 * MIB;

/** Hunks are placed by line numbers and order, which edits can't express, so the result is worked out here when possible. */
function resultOf(
  { hunks, from }: FilePatch,
  original: string | undefined,
): Pick<WriteAction, 'content' | 'patched' | 'edits'> {
  if (!hunks) return {};
  const content = original === undefined ? undefined : applyHunks(original, hunks);
  if (content !== undefined) return from ? { content, patched: true } : { content };
  return { edits: hunks.map((hunk) => ({ search: joinLines(hunk.before), replacement: joinLines(hunk.after) })) };
}

/** The writes of a `*** Begin Patch` envelope or a unified diff. `strip` is `patch -p`; by default `a/` and `b/` are dropped. */
export function patchWrites(patch: string, cwd: string, strip?: number): WriteAction[] {
  const lines = patch
    .replace(/^\uFEFF/, '')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  const opening = lines.find((line) => /^(\s*\*\*\* (Begin Patch|\w+ File:)|--- |diff --git )/.test(line));
  const files = opening?.trimStart().startsWith('*') ? parseEnvelope(lines) : parseUnified(lines, strip);
  const writes = new Map<string, WriteAction>();
  for (const file of files) {
    const [from, path] = [file.from && anchorPath(cwd, file.from), file.to && anchorPath(cwd, file.to)];
    const original = from && path ? (writes.get(from)?.content ?? readText(from, MAX_FILE_BYTES).text) : '';
    const source = from && from !== path ? from : undefined;
    if (source && !file.copy) writes.set(source, { kind: 'write', path: source, change: 'delete' });
    if (path)
      writes.set(path, {
        kind: 'write',
        path,
        change: 'write',
        ...resultOf(file, original),
        ...(source && { source }),
      });
  }
  return [...writes.values()];
}
