import type { LineRange } from '../../engine/contract/actions.js';
import type { GateContext } from '../../engine/contract/gate.js';
import { readCall, readsOf, type RangedRead } from '../shared/read-steps.js';
import type { UnseenLines } from './unseen-lines.js';

const MAX_CALLS = 8;
/** A changed line is worth little without what stands around it. */
const CONTEXT_LINES = 10;

const CAUSES: Record<UnseenLines['cause'], string> = {
  edit: 'This changes lines of it that you have not been shown as they are now.',
  replace:
    'This replaces the whole file, so you must have seen all of it. An edit needs only the lines that it changes.',
  delete: 'This deletes the whole file, so you must have seen all of it.',
  unknown:
    "Which lines this changes can't be told, so you must have seen all of it. Your edit tool needs only those lines.",
};

const withContext = ({ from, to = Infinity }: LineRange): LineRange => ({
  from: Math.max(1, from - CONTEXT_LINES),
  to: to + CONTEXT_LINES,
});

/** A denial's text for files of which more must be read, with the reads that it names. */
export function askForLines(
  context: GateContext<unknown>,
  files: Map<string, UnseenLines>,
): { message: string; steps: RangedRead[] } {
  const steps: RangedRead[] = [];
  const parts: string[] = [];
  for (const [path, { cause, ranges, lines }] of files) {
    const reads = readsOf(path, cause === 'edit' ? ranges.map(withContext) : ranges, lines);
    const calls = reads.slice(0, Math.max(0, MAX_CALLS - steps.length)).map((read) => `\n  ${readCall(context, read)}`);
    const rest = reads.slice(calls.length);
    const more = rest[0] ? `\n  and so on, from line ${rest[0].range.from} to ${rest.at(-1)?.range.to}` : '';
    steps.push(...reads);
    if (calls.length > 0)
      parts.push(`Read ${context.project.show(path)} before you change it. ${CAUSES[cause]}${calls.join('')}${more}`);
  }
  const left = files.size - parts.length;
  if (left > 0) parts.push(`The same holds for ${left} more of the files. Change fewer files in one call.`);
  return { message: parts.join('\n'), steps };
}
