import type { Import } from '../parsed-function.js';
import { field, type Declaration, type Grammar, type Node } from './grammar.js';
import { Headings, lastRow } from './headings.js';
import { errorLine, type Parse } from './parse-trees.js';

export interface Placed extends Declaration {
  path: string[];
  line: number;
  endLine: number;
  nested: boolean;
  /** The node that has the parameters and the body: its own, or that of the function which it holds. */
  definition: Node;
}

export interface Contents {
  declarations: Placed[];
  imports: Import[];
  errorLine: number | undefined;
}

const MAX_UNPARSED_DEPTH = 4;
const MAX_NESTING = 200;

const isCode = ({ kind }: Declaration): boolean => kind === 'function' || kind === 'closure';
const isOwner = ({ kind, name }: Declaration): boolean => name !== '' && /^(?:class|type|owner)$/.test(kind);

function declaredBy(node: Node, within: Placed[], grammar: Grammar, headings: Headings): Placed[] {
  const rule = grammar.kinds[node.type];
  const plainKind = typeof rule === 'function' ? rule(node) : rule;
  // Of a function that is half written, the parser makes up the rest.
  if (!plainKind || (plainKind === 'function' && node.hasError && !field(node, 'body'))) return [];
  const isValue = plainKind === 'variable' || plainKind === 'constant';
  const held = isValue ? grammar.heldBy?.(node) : undefined;
  const nested = within.some(isCode);
  if (isValue && nested && !held) return [];
  const kind = held ? 'function' : plainKind;
  const special = grammar.nameOf?.(node);
  const names = special ? [special] : node.childrenForFieldName('name').filter((name) => name.isNamed);
  const owners = [...within.filter(isOwner).map(({ name }) => name), grammar.receiverOf?.(node) ?? []].flat();
  const place = { kind, node, within, nested, definition: held ?? node, endLine: lastRow(node) + 1 };
  if (kind === 'closure' || names.length === 0)
    return isValue ? [] : [{ ...place, ...headings.of(node, node), name: '', path: [], line: 0 }];
  return names.map((written) => {
    const name = written.text.replace(/^r#/, '');
    const line = written.startPosition.row + 1;
    return { ...place, ...headings.of(node, written), name, path: [...owners, name], line };
  });
}

/** What stands between a node's brackets. */
const inside = ({ startIndex, endIndex, startPosition, endPosition }: Node): Parameters<Parse>[0] => ({
  startIndex: startIndex + 1,
  endIndex: endIndex - 1,
  startPosition: { ...startPosition, column: startPosition.column + 1 },
  endPosition: { ...endPosition, column: Math.max(0, endPosition.column - 1) },
});

/** All that a file declares and imports, in source order. */
export function readContents(grammar: Grammar, text: string, parse: Parse): Contents {
  const { kinds, imports, comments, decorators = [], unparsed = {} } = grammar;
  const types = [...Object.keys({ ...kinds, ...imports, ...unparsed }), ...comments, ...decorators];
  const headings = new Headings(grammar, text);
  const root = parse();
  const contents: Contents = { declarations: [], imports: [], errorLine: errorLine(root) };

  function read(top: Node, around: Placed[], depth: number): void {
    let open: { found: Placed; end: number }[] = [];
    for (const node of top.descendantsOfType(types)) {
      const { type, startIndex } = node;
      if (comments.includes(type) || decorators.includes(type)) {
        headings.add(node);
        continue;
      }
      contents.imports.push(...(imports[type]?.(node) ?? []));
      open = open.filter(({ end }) => end > startIndex);
      if (open.length > MAX_NESTING) throw new RangeError('nested too deeply');
      const within = [...around, ...open.map(({ found }) => found)];
      const hidden = depth < MAX_UNPARSED_DEPTH && unparsed[type]?.(node);
      if (hidden) read(parse(inside(hidden)), within, depth + 1);
      const declared = declaredBy(node, within, grammar, headings);
      if (declared[0]) open.push({ found: declared[0], end: node.endIndex });
      for (const found of declared) if (found.name !== '' && found.kind !== 'owner') contents.declarations.push(found);
    }
  }

  read(root, [], 0);
  return contents;
}
