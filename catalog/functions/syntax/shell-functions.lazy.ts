import { parse, type Function as ShellFunction, type Word } from 'unbash';
import { withTimeLimit } from '../../../base/time-limit.js';
import { emptyOutline, nameParts, type Outline } from '../outline.js';
import type { ParsedFile, ParsedFunction, Token } from '../parsed-function.js';

/** The parser takes seconds over thousands of substitutions that are left open. */
const TIME_LIMIT_MS = 3000;
const MAX_RESTARTS = 50;
const FUNCTION_LINE = /^[ \t]*(?:function[ \t]+[\w:.-]+|[\w:.-]+[ \t]*\([ \t]*\))/gm;

interface ShellNode {
  type: string;
  name?: unknown;
}

function descendants(value: unknown, found: ShellNode[] = []): ShellNode[] {
  if (typeof value !== 'object' || value === null) return found;
  if ('type' in value) found.push(value as ShellNode);
  if ((value as ShellNode).type !== 'Word') for (const child of Object.values(value)) descendants(child, found);
  return found;
}

function tokensOf(body: unknown): Token[] {
  const nodes = descendants(body);
  const programs = new Set(nodes.map(({ name }) => name));
  return nodes
    .filter(({ type }) => !/^(?:Statement|Command|CompoundList|BraceGroup)$/.test(type))
    .map((node) =>
      node.type === 'Word'
        ? { kind: programs.has(node) ? 'outer' : 'string', text: (node as Word).value }
        : { kind: 'syntax', text: node.type },
    );
}

function read(source: string): { functions: ParsedFunction[]; errorLine?: number } {
  const text = source.replaceAll('\r\n', '\n');
  const lines = text.split('\n');
  const lineEnds = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const lineAt = (offset: number): number => lineEnds.findLastIndex((end) => end < offset) + 2;
  const functions = new Map<number, ParsedFunction>();
  let errorLine: number | undefined;
  // Bash's grammar stops at much of zsh, so after an error it starts again at the next line that may open a function.
  for (let start = 0, restarts = 0; restarts < MAX_RESTARTS; restarts++) {
    const script = parse(text.slice(start));
    for (const node of descendants(script.commands).filter(({ type }) => type === 'Function')) {
      const { name, body, pos, end } = node as ShellFunction;
      const [line, endLine] = [lineAt(start + pos), lineAt(start + end - 1)];
      const above = lines.slice(Math.max(0, line - 30), line - 1);
      const comments = above.slice(above.findLastIndex((each) => !/^\s*#(?!!)/.test(each)) + 1);
      const path = nameParts(name.value);
      if (path.length === 0 || functions.has(start + pos)) continue;
      functions.set(start + pos, {
        path,
        line,
        endLine,
        signature: '()',
        comment: comments.map((each) => each.replace(/^\s*#+ ?/, '')).join('\n'),
        exported: true,
        nested: false,
        dictated: name.value === 'main',
        parameters: [],
        tokens: tokensOf(body),
      });
    }
    const error = script.errors?.[0];
    if (!error) break;
    errorLine ??= lineAt(start + error.pos);
    FUNCTION_LINE.lastIndex = start + error.pos + 1;
    const next = FUNCTION_LINE.exec(text);
    if (!next) break;
    start = next.index;
  }
  return { functions: [...functions.values()].sort((a, b) => a.line - b.line), errorLine };
}

const readInTime = (text: string): ReturnType<typeof read> => withTimeLimit(() => read(text), TIME_LIMIT_MS);

export const outlineShell = (text: string): Outline => ({ ...emptyOutline(), ...readInTime(text) });

export function parseShell(text: string): ParsedFile {
  const { functions, errorLine } = readInTime(text);
  return { functions, imports: [], broken: errorLine !== undefined };
}
