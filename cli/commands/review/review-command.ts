import { parseArgs } from 'node:util';
import { realPath, resolvePath } from '../../../base/paths.js';

const WORD = /(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\;&|<>])+|[;&|<>\n]/g;
const OUR_PROGRAM = /(^|[/\\])preflight(-gate)?(@[\w.-]+|\.cjs|\.cmd)?$/;

/** Absolute paths. */
export interface ReviewFiles {
  document: string;
  report: string;
}

const unquote = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'|\\([ "'])/g, '$1$2$3');

/** Whether the line runs anything beside its first command. */
export const isCompound = (command: string): boolean =>
  /\$\(|`/.test(command) ||
  (command.trim().replace('2>&1', '').match(WORD) ?? []).some((word) => /^[;&|\n]$/.test(word));

/** The files of a `preflight review FILE --out REPORT` in a command line, however the program is started. */
export function reviewFiles(command: string, root: string): ReviewFiles | undefined {
  const words = (command.match(WORD) ?? []).map(unquote);
  const at = words.findIndex((word, index) => word === 'review' && OUR_PROGRAM.test(words[index - 1] ?? ''));
  if (at < 0) return undefined;
  const end = words.findIndex((word, index) => index > at && /^[;&|<>\n]$/.test(word));
  const args = words.slice(at + 1, end < 0 ? undefined : end);
  const options = { require: { type: 'string' }, out: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const [file] = positionals;
  if (file === undefined || typeof values.out !== 'string') return undefined;
  return { document: realPath(resolvePath(root, file)), report: realPath(resolvePath(root, values.out)) };
}
