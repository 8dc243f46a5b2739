import { createHash } from 'node:crypto';

// The marker lists a digest of each line that the gate wrote. Only those lines are ever replaced, so a line that
// someone added or edited stays, wherever it is.
const MARKER = /^<!-- preflight memory-index v1\b.*?\bwrote:([\w -]*?) ?-->\s*$/;

const digest = (line: string): string =>
  createHash('sha256').update(line.trim()).digest('base64url').replaceAll('-', '_').slice(0, 6);

const markerFor = (entries: string[]): string =>
  `<!-- preflight memory-index v1: rebuilt from each note's frontmatter; other text is kept. wrote: ${entries.map(digest).join(' ')} -->`;

/** The index with `entries` in place of those written last time. */
export function mergeIndex(current: string | undefined, entries: string[]): string | undefined {
  const text = current ?? '';
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const lines = text.slice(bom.length).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const markerAt = lines.findIndex((line) => MARKER.test(line));
  const written = new Set(lines.flatMap((line) => MARKER.exec(line)?.[1]?.split(' ') ?? []));
  const above = markerAt < 0 ? lines : lines.slice(0, markerAt);
  const below = lines.slice(above.length).filter((line) => !MARKER.test(line) && !written.delete(digest(line)));

  const kept = new Set([...above, ...below].map((line) => line.trim()));
  const fresh = entries.filter((entry) => !kept.has(entry));
  if (markerAt < 0 && fresh.length === 0) return current;
  const block = [markerFor(fresh), ...fresh].map((line) => line + newline).join('');
  const start = above.join('');
  const gap = markerAt >= 0 || start === '' ? '' : newline.repeat(start.endsWith('\n') ? 1 : 2);
  return bom + start + gap + block + below.join('');
}
