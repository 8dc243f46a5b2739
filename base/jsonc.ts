import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';

export type JsonPath = (string | number)[];

export interface JsonDocument {
  value: unknown;
  tree: Node;
  /** The line of the value at `path`, or of the nearest value above it that exists. */
  lineOf(path: JsonPath): number;
}

interface JsonFault {
  line: number;
  cause: string;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

function describeError(text: string, { error, offset, length }: ParseError): JsonFault {
  const found = text.slice(offset, offset + Math.min(length, 24)).split(/[\r\n]/)[0] ?? '';
  const words = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const hint = /^['\u2018\u201c\u201d]/.test(found) ? '; JSON needs straight double quotes' : '';
  const backslashHint = words.includes('escape') ? '; write paths with / instead of \\' : '';
  return { line: lineAt(text, offset), cause: `${words}${found ? ` at ${found}` : ''}${hint}${backslashHint}` };
}

/** Reads JSON as people write it, with comments and trailing commas. */
export function parseJsonc(source: string): JsonDocument | JsonFault {
  // A BOM or no-break space between tokens becomes a space, which keeps every offset.
  const text = source.replace(/"(?:[^"\\\n]|\\.)*"|[\ufeff\u00a0]/g, (match) => (match.length === 1 ? ' ' : match));
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (text.trim() === '') return { line: 1, cause: 'the file is empty' };
  if (errors[0]) return describeError(text, errors[0]);
  if (tree?.type !== 'object') return { line: 1, cause: 'the file must hold one object, in { }' };
  const lineOf = (path: JsonPath): number => {
    const node = findNodeAtLocation(tree, path);
    return node ? lineAt(text, node.offset) : lineOf(path.slice(0, -1));
  };
  return { value: JSON.parse(JSON.stringify(getNodeValue(tree))), tree, lineOf };
}
