import { keptLines } from '../../base/line-diff.js';
import type { WriteAction } from './actions.js';
import { previousText, resultingText } from './resulting-text.js';

export interface AddedLine {
  /** The file's absolute path. */
  path: string;
  /** From 1. Missing where an edit's place in the file isn't known. */
  line?: number;
  text: string;
}

interface Difference {
  added: AddedLine[];
  removed: string[];
}

function difference(path: string, before: string, after: string): Difference {
  const [old, now] = [before.split(/\r?\n/), after.replace(/^\ufeff/, '').split(/\r?\n/)];
  const kept = keptLines(old, now);
  const stays = new Set(kept);
  return {
    added: now.flatMap((text, index) => (kept[index] === -1 ? { path, line: index + 1, text } : [])),
    removed: old.filter((_, index) => !stays.has(index)),
  };
}

function differencesOf(write: WriteAction): Difference[] {
  const [before, after] = [previousText(write), write.change === 'delete' ? '' : resultingText(write)];
  if (before !== undefined && after !== undefined) return [difference(write.path, before, after)];
  // An edit of a file that can't be read, or that builds on another edit, still tells what it puts in.
  return (write.edits ?? [])
    .map(({ search, replacement }) => difference(write.path, search, replacement))
    .map(({ added, removed }) => ({ added: added.map(({ path, text }) => ({ path, text })), removed }));
}

/** The lines that these writes add, where their text is known. One that only moves or is indented anew is not added. */
export function addedLines(writes: WriteAction[]): AddedLine[] {
  const differences = writes.flatMap(differencesOf);
  const removed = new Map<string, number>();
  for (const line of differences.flatMap((each) => each.removed))
    removed.set(line.trim(), (removed.get(line.trim()) ?? 0) + 1);
  return differences
    .flatMap(({ added }) => added)
    .filter(({ text }) => {
      const left = removed.get(text.trim()) ?? 0;
      if (left > 0) removed.set(text.trim(), left - 1);
      return left === 0;
    });
}
