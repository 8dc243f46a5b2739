import { distance } from 'fastest-levenshtein';

const MIN_PART_LENGTH = 4;

/** How far `candidate` is from `wanted`: 0 when equal but for case, undefined when it isn't near. */
export function nameDistance(wanted: string, candidate: string): number | undefined {
  const [a, b] = [wanted.toLowerCase(), candidate.toLowerCase()];
  const allowed = Math.max(1, Math.floor(a.length / 3));
  const edits = distance(a, b);
  if (edits <= allowed) return edits;
  const holdsTheOther = Math.min(a.length, b.length) >= MIN_PART_LENGTH && (a.includes(b) || b.includes(a));
  return holdsTheOther ? edits : undefined;
}

/** The candidates that `wanted` may be a slip for, nearest first. */
export function nearNames(wanted: string, candidates: Iterable<string>, limit: number = 3): string[] {
  return [...new Set(candidates)]
    .map((name) => ({ name, far: nameDistance(wanted, name) ?? Infinity }))
    .filter(({ far }) => far < Infinity)
    .sort((a, b) => a.far - b.far)
    .slice(0, limit)
    .map(({ name }) => name);
}
