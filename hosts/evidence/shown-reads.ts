import { linesOfText } from './file-lines.js';
import type { Action, ReadAction } from '../../engine/contract/actions.js';
import { withinFile } from '../../engine/contract/line-ranges.js';
import { printedWords, type PrintedWords } from '../../shell/printed-words.js';
import type { HostResult } from '../adapter.js';
import { fieldsOf } from '../payload.js';
import { classOfOtherTool } from '../tools/other-tools.js';
import { isServerTool } from '../tools/server-tools.js';

// A read earns credit for the lines that are in what the model was shown, whatever printed them.

/** A shorter text could be in the output by chance. */
const LEAST_TELLING_LENGTH = 20;

export interface EndedCall {
  tool: string;
  input: unknown;
  command?: string;
  cwd: string;
  result: HostResult;
}

/** The strings in a tool's answer that is JSON, each on its own lines. */
function unpacked(output: string): string {
  const stringsIn = (value: unknown): string[] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, item]) => [...(key.includes('.') ? [key] : []), ...stringsIn(item)])
      : typeof value === 'string'
        ? [value]
        : [];
  return [output, ...stringsIn(/^[[{]/.test(output) ? fieldsOf(`{"all":${output}}`) : [])].join('\n');
}

/** Where to look for files. Undefined if the host's word is taken, as for its own read tool. */
function wordsOf({ tool, input, command, result }: EndedCall, actions: Action[]): PrintedWords | undefined {
  const none = { printed: [], named: [], folders: [] };
  const reads = actions.some(({ kind }) => kind === 'read');
  if (command !== undefined) return printedWords(command, actions) ?? (reads ? none : undefined);
  if (reads) return result.cut || (isServerTool(tool) && result.output) ? none : undefined;
  const shows = isServerTool(tool) ? actions[0]?.kind === 'unknown' : classOfOtherTool(tool) === 'showing';
  const paths = Object.entries(fieldsOf(input)).flatMap(([key, value]) =>
    /path|file|dir/i.test(key) ? [value].flat() : [],
  );
  return shows ? { ...none, printed: paths.filter((path) => typeof path === 'string') } : undefined;
}

/** The call's actions, in which each read says what was found of it. Files that were shown unasked come last. */
export async function withEvidence(actions: Action[], call: EndedCall): Promise<Action[]> {
  const { output, succeeded, cut } = call.result;
  const words = output === undefined ? undefined : wordsOf(call, actions);
  if (output === undefined || !words) return actions;
  let rest = (call.command === undefined ? unpacked(output) : output).replaceAll('\r\n', '\n');
  const hasOutput = rest.trim() !== '';

  /** Most reads show their lines just as they are. Those are taken out, so that no other file gets credit for them. */
  function checked(read: ReadAction): ReadAction {
    const lines = linesOfText(read.path);
    // A file that is too large or no text can't be compared.
    if (!lines) return hasOutput && !cut ? read : { ...read, uncertain: true };
    const range = withinFile(read.range ?? { from: 1 }, lines.length);
    const passage = range
      ? lines
          .slice(range.from - 1, range.to)
          .join('\n')
          .trim()
      : '';
    const at = rest.indexOf(passage);
    const isTelling = passage.length >= LEAST_TELLING_LENGTH || (succeeded && !read.uncertain);
    if (!range || at < 0 || !isTelling) return { ...read, uncertain: true };
    if (passage) rest = `${rest.slice(0, at)}\n${rest.slice(at + passage.length)}`;
    return { ...read, uncertain: undefined, found: [range] };
  }

  const known = actions.map((action) => (action.kind === 'read' ? checked(action) : action));
  if (rest.trim() === '') return known;
  const { findShownLines } = await import('./shown-lines.lazy.js');
  const found = findShownLines(
    rest,
    call.cwd,
    words,
    known.filter((action) => action.kind === 'read'),
  );
  const via = call.command === undefined ? 'tool' : 'shell';
  return [
    ...known,
    ...found.map(({ path, ranges }): Action => ({ kind: 'read', path, via, range: ranges[0], found: ranges })),
  ];
}
