// The catalog reads TypeScript's own tree. Converting it with typescript-estree would take three times as long.
import type TS from 'typescript';
import { ts } from '../syntax/typescript.js';

export type FunctionNode = TS.FunctionLikeDeclaration & { body: TS.ConciseBody };

export const Kind = ts.SyntaxKind;

const FUNCTIONS = new Set([
  Kind.FunctionDeclaration,
  Kind.FunctionExpression,
  Kind.ArrowFunction,
  Kind.MethodDeclaration,
  Kind.GetAccessor,
  Kind.SetAccessor,
  Kind.Constructor,
]);
const WITHOUT_MEANING = new Set([
  Kind.ParenthesizedExpression,
  Kind.AsExpression,
  Kind.SatisfiesExpression,
  Kind.NonNullExpression,
  Kind.TypeAssertionExpression,
  Kind.ExpressionWithTypeArguments,
]);

export const isFunction = (node: TS.Node): node is FunctionNode =>
  FUNCTIONS.has(node.kind) && (node as FunctionNode).body !== undefined;

/** The expression under brackets, `as`, `satisfies` and `!`. */
export const bare = (node: TS.Node): TS.Node =>
  WITHOUT_MEANING.has(node.kind) ? bare((node as TS.AsExpression).expression) : node;

export const hasModifier = (node: TS.Node, kind: TS.SyntaxKind): boolean =>
  (node as TS.FunctionDeclaration).modifiers?.some((modifier) => modifier.kind === kind) ?? false;

/** A name that the source spells out, so neither a computed one nor a pattern. */
export function spelledName(name: TS.Node | undefined): string | undefined {
  if (name?.kind === Kind.PrivateIdentifier) return (name as TS.PrivateIdentifier).text.slice(1);
  const isPlain = name?.kind === Kind.Identifier || name?.kind === Kind.StringLiteral;
  return isPlain || name?.kind === Kind.NumericLiteral ? (name as TS.Identifier).text : undefined;
}

/** `a.b.c` as its parts. */
export function memberChain(expression: TS.Node): string[] | undefined {
  const node = bare(expression);
  if (node.kind === Kind.ThisKeyword) return ['this'];
  if (ts.isIdentifier(node)) return [node.text];
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const owner = memberChain(node.expression);
  return owner && [...owner, spelledName(node.name) ?? ''];
}

export function namesBoundBy(name: TS.BindingName): string[] {
  if (name.kind === Kind.Identifier) return [name.text];
  return name.elements.flatMap((element) => (element.kind === Kind.BindingElement ? namesBoundBy(element.name) : []));
}

export const parametersOf = (node: FunctionNode): TS.ParameterDeclaration[] =>
  node.parameters.filter(({ name }) => spelledName(name) !== 'this');
