import { createHash } from 'node:crypto';

// The marker lists a digest of each line that the gate wrote. Only those lines are ever replaced, so a line that
// someone added or edited stays, wherever it is.
const MARKER = /^<!-- preflight memory-index v1\b.*?\bwrote:([\w -]*?) ?-->\s*$/;

const digest = (line: string): string =>
  createHash('sha256').update(line.trim()).digest('base64url').replaceAll('-', '_').slice(0, 6);

const markerFor = (entries: string[]): string =>
  `<!-- preflight memory-index v1: rebuilt from each note's frontmatter; other text is kept. wrote: ${entries.map(digest).join(' ')} -->`;

/** The note that an entry links to. */
const noteOf = (entry: string): string | undefined => /^\s*- \[(?:\\.|[^\\\]])*\]\(([^)]*)\)/.exec(entry)?.[1];

/** Puts each of `added` into `block` before the first line that comes later in `entries`. */
function interleave(block: string[], added: string[], entries: string[]): string[] {
  const ranks = new Map(entries.map((entry, index) => [entry, index]));
  const rankOf = (line: string): number => ranks.get(line.trim()) ?? 0;
  const merged: string[] = [];
  let next = 0;
  for (const line of block) {
    for (let entry; (entry = added[next]) && rankOf(entry) < rankOf(line); next++) merged.push(entry);
    merged.push(line);
  }
  return [...merged, ...added.slice(next)];
}

/** The index with today's `entries`. One that is listed is renewed where it stands, and a new one goes under the marker. */
export function mergeIndex(current: string | undefined, entries: string[]): string | undefined {
  const text = current ?? '';
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const found = text.slice(bom.length).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const written = new Set(found.flatMap((line) => MARKER.exec(line)?.[1]?.split(' ') ?? []));
  const byNote = new Map(entries.map((entry) => [noteOf(entry), entry]));

  const ours = new Set<string>();
  const lines = found.flatMap((line) => {
    if (!written.has(digest(line))) return line;
    const entry = byNote.get(noteOf(line));
    if (entry === undefined) return [];
    ours.add(entry);
    return line.replace(line.trim(), () => entry);
  });
  const listed = new Set(lines.map((line) => line.trim()));
  const added = entries.filter((entry) => !listed.has(entry));
  const markerAt = lines.findIndex((line) => MARKER.test(line));
  if (markerAt < 0 && added.length === 0) return current;

  const above = markerAt < 0 ? lines : lines.slice(0, markerAt);
  const below = lines.slice(above.length).filter((line) => !MARKER.test(line));
  const blockEnd = [...below, ''].findIndex((line) => !ours.has(line.trimEnd()));
  const block = below.slice(0, blockEnd).map((line) => line.replace(/\r?\n$/, ''));
  const marker = markerFor(entries.filter((entry) => ours.has(entry) || !listed.has(entry)));
  const middle = [marker, ...interleave(block, added, entries)].map((line) => line + newline);
  const start = above.join('');
  const gap = markerAt >= 0 || start === '' ? '' : newline.repeat(start.endsWith('\n') ? 1 : 2);
  return bom + start + gap + middle.join('') + below.slice(blockEnd).join('');
}
