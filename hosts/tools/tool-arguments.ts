import type { LineRange, TextEdit } from '../../engine/contract/actions.js';
import type { Payload } from '../adapter.js';
import { fieldsOf, numberOf, textOf } from '../payload.js';

// Hosts and MCP servers agree on what their tools take, but not on the names.

const PATH_KEYS = [
  'file_path',
  'path',
  'filePath',
  'notebook_path',
  'target_notebook',
  'target_file',
  'absolute_path',
  'dirPath',
  'relative_path',
  'pathInProject',
];

const ALL_KEYS = ['replace_all', 'replaceAll', 'allow_multiple', 'allow_multiple_occurrences'];

export const firstText = (args: Payload, keys: string[]): string | undefined =>
  keys.map((key) => textOf(args[key])).find((text) => text !== undefined);

export const pathArgument = (args: Payload): string | undefined =>
  PATH_KEYS.map((key) => textOf(args[key])).find(Boolean);

export const contentArgument = (args: Payload): string | undefined =>
  firstText(args, ['content', 'contents', 'file_text']);

export const quoteWord = (word: string): string =>
  /^[\w./:@=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** A command line, or a program with a list of arguments. */
export function commandArgument(args: Payload): string | undefined {
  const command = args.command ?? args.cmd ?? args.commandLine;
  const [first, ...rest] = [command, Array.isArray(args.args) ? args.args : []].flat();
  if (typeof first !== 'string') return undefined;
  const words = rest.map((word) => quoteWord(String(fieldsOf(word).value ?? word)));
  return [Array.isArray(command) ? quoteWord(first) : first, ...words].join(' ');
}

export function rangeArgument(args: Payload): LineRange | undefined {
  const [viewFrom, viewTo] = Array.isArray(args.view_range) ? (args.view_range as unknown[]) : [];
  const tail = numberOf(args.tail);
  if (tail) return { from: -tail };
  const from = numberOf(args.offset ?? args.start_line ?? args.startLine ?? viewFrom) || 1;
  const limit = numberOf(args.limit ?? args.head);
  const to = limit && from > 0 ? from + limit - 1 : numberOf(args.end_line ?? args.endLine ?? viewTo);
  if (to !== undefined && to > 0) return { from, to };
  return from === 1 ? undefined : { from };
}

function editOf(args: Payload): TextEdit | undefined {
  if (args.mode === 'regex') return undefined;
  const search = firstText(args, ['old_string', 'old_str', 'oldString', 'oldText', 'needle']);
  const replacement = firstText(args, ['new_string', 'new_str', 'newString', 'newText', 'repl']) ?? '';
  const all = ALL_KEYS.some((key) => args[key] === true) || (numberOf(args.expected_replacements) ?? 1) > 1;
  return search === undefined ? undefined : { search, replacement, all };
}

/** Undefined unless every edit is a search and its replacement. */
export function editsArgument(args: Payload): TextEdit[] | undefined {
  const edits = (Array.isArray(args.edits) ? args.edits.map(fieldsOf) : [args]).map(editOf);
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}
