import { lineChanges, linesOf, type LineChange } from '../../base/line-changes.js';
import { MIB, readText } from '../../base/text.js';
import type { LineFilter, LineRange, Write } from '../../engine/contract/actions.js';
import type { Agent } from '../../engine/contract/gate.js';
import { resultingText } from '../../engine/contract/resulting-text.js';
import { covers, unseenText } from '../../engine/contract/line-ranges.js';

/** No agent could read a larger file, so there any read counts. */
const MAX_BYTES = MIB;
/** New lines may go in this far from a line that was shown. */
const NEAR_LINES = 2;

export interface UnseenLines {
  /** `edit`: these are lines that it changes. Otherwise the whole file is needed, and this is why. */
  cause: 'edit' | 'replace' | 'delete' | 'unknown';
  ranges: LineRange[];
  /** The file's text. */
  lines: string[];
}

/** Among equal lines, a diff puts an insertion or deletion as late as it can. This is as early as it could be. */
function earliest(change: LineChange, old: string[], next: string[]): LineChange {
  let { from, to, newFrom, newTo } = change;
  const slides = (): boolean =>
    from === to ? next[newFrom - 1] === next[newTo - 1] : newFrom === newTo && old[from - 1] === old[to - 1];
  for (; from > 0 && newFrom > 0 && slides(); from--) [to, newFrom, newTo] = [to - 1, newFrom - 1, newTo - 1];
  return { from, to, newFrom, newTo };
}

function unseenInChange({ from, to }: LineChange, lines: string[], unseen: LineRange[]): LineRange[] {
  if (from < to) return unseenText([{ from: from + 1, to }], unseen, lines);
  const around = { from: Math.max(1, from + 1 - NEAR_LINES), to: Math.min(lines.length, from + NEAR_LINES) };
  for (let line = around.from; line <= around.to; line++) if (!covers(unseen, line)) return [];
  return [around];
}

function unseenInEdit(lines: string[], next: string[], unseen: LineRange[]): LineRange[] {
  return lineChanges(lines, next).flatMap((change) => {
    // What goes at the end needs no particular line.
    if (change.from === lines.length) return [];
    const missing = unseenInChange(change, lines, unseen);
    return missing.length > 0 && unseenInChange(earliest(change, lines, next), lines, unseen).length > 0 ? missing : [];
  });
}

const linesPassing = ({ range = { from: 1 }, holding = '' }: LineFilter, lines: string[]): LineRange[] =>
  lines.flatMap((line, at) => (covers([range], at + 1) && line.includes(holding) ? { from: at + 1, to: at + 1 } : []));

/** The lines of the file that this write would change, and that the agent has not been shown as they are now. */
export function unseenLines(write: Write, agent: Agent): UnseenLines | undefined {
  const unseen = agent.unseenLines(write.path);
  const text = unseen.length > 0 ? readText(write.path, MAX_BYTES).text : undefined;
  if (text === undefined) return undefined;
  const lines = linesOf(text);
  const found = (cause: UnseenLines['cause'], ranges: LineRange[]): UnseenLines | undefined =>
    ranges.length > 0 ? { cause, ranges, lines } : undefined;
  const whole = (cause: UnseenLines['cause']): UnseenLines | undefined =>
    found(cause, unseenText([{ from: 1 }], unseen, lines));

  if (write.change === 'delete') return whole('delete');
  if (write.source || (write.content !== undefined && !write.patched)) return whole('replace');
  const result = resultingText(write);
  if (result !== undefined) return found('edit', unseenInEdit(lines, linesOf(result.replace(/^\ufeff/, '')), unseen));
  // An edit whose old text isn't in the file fails by itself, and the tool says why.
  if (write.edits) return undefined;
  if (!write.only) return whole('unknown');
  return found(
    'edit',
    unseenText(
      write.only.flatMap((filter) => linesPassing(filter, lines)),
      unseen,
      lines,
    ),
  );
}
