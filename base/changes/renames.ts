import { baseName } from '../paths.js';
import type { FileChange } from './version.js';

/** The share of lines that two files must have in common, as in git. */
const ALIKE_FROM = 0.5;
/** Past so many pairs, only files of equal name or content are paired. */
const MAX_PAIRS = 10_000;

const linesOf = (text: string = ''): Set<string> => new Set(text.split('\n').flatMap((line) => line.trim() || []));

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const line of a) if (b.has(line)) shared++;
  return shared / Math.max(a.size, b.size, 1);
}

/** For each new file that a removed one has become, that file's path. Git can't tell this for an untracked file. */
export function renameSources(changes: FileChange[]): Map<string, string> {
  const created = changes.filter(({ before, after }) => after && !before);
  const removed = new Map(changes.filter(({ after }) => !after).map((gone) => [gone, linesOf(gone.before?.text)]));
  const comparesAll = created.length * removed.size <= MAX_PAIRS;
  const sources = new Map<string, string>();
  for (const { path, after } of removed.size > 0 ? created : []) {
    const [lines, name] = [linesOf(after?.text), `/${baseName(path)}`];
    let best: { gone: FileChange; score: number } | undefined;
    for (const [gone, oldLines] of removed) {
      const isCompared = comparesAll || gone.path.endsWith(name);
      const score = gone.before?.id === after?.id ? Infinity : isCompared ? likeness(lines, oldLines) : 0;
      if (score >= ALIKE_FROM && score > (best?.score ?? 0)) best = { gone, score };
    }
    if (best && removed.delete(best.gone)) sources.set(path, best.gone.path);
  }
  return sources;
}
