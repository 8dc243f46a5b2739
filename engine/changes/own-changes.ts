import { differs, versionOnDisk, type FileChange, type Version } from '../../base/changes/version.js';
import { digest } from '../../base/digest.js';
import { keptLines } from '../../base/line-diff.js';
import type { PolicyRun } from '../run/policy-run.js';
import { recall, stepsSince, type Step } from './ledger.js';

/** A file's text after somebody's edit. */
export interface Revision {
  text: string;
  isOwn: boolean;
}

interface Line {
  text: string;
  /** What this agent did with it. */
  fate?: 'added' | 'removed';
}

function revise(lines: Line[], { text, isOwn }: Revision): Line[] {
  const present = lines.filter(({ fate }) => fate !== 'removed');
  const next = text.split('\n');
  const kept = keptLines(
    present.map((line) => line.text),
    next,
  );
  const places = new Map(kept.flatMap((from, place) => (from < 0 ? [] : [[present[from], place] as const])));
  const revised: Line[] = [];
  let done = 0;
  const addUpTo = (place: number): void => {
    for (; done < place; done++) revised.push({ text: next[done] ?? '', fate: isOwn ? 'added' : undefined });
  };
  for (const line of lines) {
    const place = places.get(line);
    if (place !== undefined) {
      addUpTo(place);
      revised.push({ ...line, text: next[done++] ?? '' });
    } else if (line.fate === 'removed' || (isOwn && !line.fate)) revised.push({ ...line, fate: 'removed' });
  }
  addUpTo(next.length);
  return revised;
}

/** The last revision as it would be had this agent made none of its edits, and the others all of theirs. */
export const withoutOwnEdits = (revisions: Revision[]): string =>
  revisions
    .reduce(revise, [])
    .flatMap(({ text, fate }) => (fate === 'added' ? [] : text))
    .join('\n');

function ownChange(run: PolicyRun, path: string, steps: Step[]): FileChange | undefined {
  const after = versionOnDisk(path);
  const ids = [...steps.map(({ before }) => before), after?.id ?? null];
  const original = recall(run, ids[0] ?? null);
  if (original?.id === after?.id) return undefined;
  if (steps.every((step, index) => step.after === ids[index + 1])) return { path, before: original, after };

  // Someone else has changed the file between this agent's calls, or since.
  if (!after && steps.at(-1)?.after) return undefined;
  const textOf = (version: Version | undefined): string | undefined => (version ? version.text : '');
  const texts = [...steps.flatMap((step) => [recall(run, step.before), recall(run, step.after)]), after].map(textOf);
  if (texts.includes(undefined))
    return { path, before: original && { id: original.id }, after: after && { id: after.id } };
  const text = withoutOwnEdits(texts.map((each = '', index) => ({ text: each, isOwn: index % 2 === 1 })));
  return { path, before: original || text.trim() ? { id: digest(text), text } : undefined, after };
}

/** What this agent has changed since its session began, and nobody else. */
export function ownChanges(run: PolicyRun): FileChange[] {
  const byFile = new Map<string, Step[]>();
  for (const { steps, brought } of stepsSince(run.agent.journal, 0).reverse())
    for (const step of brought ? [] : steps) byFile.set(step.path, [...(byFile.get(step.path) ?? []), step]);
  return [...byFile].flatMap(([path, steps]) => ownChange(run, path, steps) ?? []).filter(differs);
}
