// This comes first: it prepares TypeScript for typescript-estree.
import { ts } from './typescript.js';
import type { TSESTree } from '@typescript-eslint/typescript-estree';
import { astConverter } from '@typescript-eslint/typescript-estree/use-at-your-own-risk';

export type Node = TSESTree.Node;
export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;

const SETTINGS = { range: true, loc: true, suppressDeprecatedPropertyWarnings: true } as Parameters<
  typeof astConverter
>[1];

/**
 * typescript-estree's `parse` without its project machinery, which takes longer to load than a file takes to parse.
 * `file` decides whether `<T>` opens JSX. Throws on a syntax error.
 * With `focus`, only the statements that hold one of those words are converted, which is most of the work.
 */
export function parseTree(file: string, text: string, focus?: string[]): TSESTree.Program {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const kind = /\.[cm]?ts$/i.test(file)
    ? ts.ScriptKind.TS
    : /\.tsx$/i.test(file)
      ? ts.ScriptKind.TSX
      : ts.ScriptKind.JSX;
  const source = ts.createSourceFile(file, text, options, true, kind);
  if (focus) {
    const statements = source.statements.filter(({ pos, end }) =>
      focus.some((word) => text.slice(pos, end).includes(word)),
    );
    // The converter finds tokens through this list, which TypeScript caches and can only build from all the statements.
    source.getChildren();
    Object.assign(source, { statements });
  }
  return astConverter(source, SETTINGS, false).estree;
}

export const isNode = (value: unknown): value is Node => typeof (value as Node | null | undefined)?.type === 'string';

export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (const value of Object.values(node) as unknown[]) {
    if (Array.isArray(value)) for (const item of value.filter(isNode)) children.push(item);
    else if (isNode(value)) children.push(value);
  }
  return children;
}

export const isFunction = (node: Node): node is FunctionNode =>
  node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression';

/** The expression under `as`, `satisfies`, `!` and the like. */
export function withoutTypes(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'ChainExpression':
      return withoutTypes(node.expression);
    default:
      return node;
  }
}

/** A member's name, if the source spells it out. `[Symbol.iterator]` is `iterator`. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'MemberExpression')
    return dottedName(key.object)?.[0] === 'Symbol' ? keyName(key.property, key.computed) : undefined;
  return !computed && (key.type === 'Identifier' || key.type === 'PrivateIdentifier') ? key.name : undefined;
}

/** `a.b.c` as its parts. */
export function dottedName(expression: Node): string[] | undefined {
  const node = withoutTypes(expression);
  if (node.type === 'Identifier') return [node.name];
  if (node.type === 'ThisExpression') return ['this'];
  if (node.type !== 'MemberExpression') return undefined;
  const [owner, name] = [dottedName(node.object), keyName(node.property, node.computed)];
  return owner && name !== undefined ? [...owner, name] : undefined;
}

/** The identifiers that a parameter or the left side of a declaration binds. */
export function boundNames(pattern: Node | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap(boundNames);
    case 'Property':
      return boundNames(pattern.value);
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'TSParameterProperty':
      return boundNames(pattern.parameter);
    default:
      return [];
  }
}
