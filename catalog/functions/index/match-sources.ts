import { statOf } from '../../../base/paths.js';
import type { SourceTree } from '../claimed-file.js';
import { indexPath } from './index-file.js';
import type { Segment } from './segment.js';
import { stampOf, type Sources } from './sources.js';

/** Marks the files that each segment still describes, the last segment first, and takes them out of `sources`. Without those, all count as current. */
export function matchSources(root: string, segments: Segment[], sources: Sources | undefined): void {
  for (const segment of segments.toReversed()) {
    for (const [place, entry] of segment.cells('entries').entries()) {
      segment.current[place] = true;
      if (!sources) continue;
      const tab = entry.indexOf('\t');
      const [version, file] = [entry.slice(0, tab), entry.slice(tab + 1)];
      const blob = sources.get(file);
      // A file that was stamped stays current when git comes to vouch for it.
      const isStamp = version === '' || version[0] === '@';
      segment.current[place] = blob !== undefined && version === (isStamp ? (stampOf(root, file)?.stamp ?? '') : blob);
      if (segment.current[place]) sources.delete(file);
    }
  }
}

/** Whether the file is unchanged since the index was last brought up to date. */
export const isOlderThanIndex = ({ root, stateDir }: SourceTree, file: string): boolean =>
  (stampOf(root, file)?.changedAt ?? Infinity) < (statOf(indexPath({ root, stateDir }))?.mtimeMs ?? 0);
