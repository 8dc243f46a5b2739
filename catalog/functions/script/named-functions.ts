import type TS from 'typescript';
import { ts } from '../syntax/typescript.js';
import { SURE_WRAPPER } from '../syntax/wrappers.js';
import { bare, hasModifier, isFunction, Kind, memberChain, spelledName, type FunctionNode } from './nodes.js';

/** What a function takes over from the code around it. */
export interface Place {
  /** The class, object or namespace whose members are declared here. */
  owner: string[];
  /** What `this` stands for. */
  self: string[];
  nested: boolean;
  /** A private member, or a namespace's own. */
  hidden?: boolean;
  dictated?: boolean;
  mayOverride?: boolean;
}

export interface NamedFunction extends Place {
  path: string[];
  node: FunctionNode;
  /** Its line is the function's. */
  name: TS.Node;
  /** The statement or member that a comment would stand above. */
  holder: TS.Node;
}

function functionIn(value: TS.Node): FunctionNode | undefined {
  const node = bare(value);
  if (isFunction(node)) return node;
  if (!ts.isCallExpression(node) || !SURE_WRAPPER.test(memberChain(node.expression)?.at(-1) ?? '')) return undefined;
  return node.arguments[0] && functionIn(node.arguments[0]);
}

/** `module.exports.a` is `a`, and `module.exports` itself has an empty path. */
export function commonJsExport(chain: string[]): string[] | undefined {
  if (chain[0] === 'exports') return chain.slice(1);
  return chain[0] === 'module' && chain[1] === 'exports' ? chain.slice(2) : undefined;
}

function placeOfMember(
  member: TS.ClassElement,
  { heritageClauses = [] as never }: TS.ClassLikeDeclaration,
): Partial<Place> {
  const hidden = hasModifier(member, Kind.PrivateKeyword) || member.name?.kind === Kind.PrivateIdentifier;
  const isInherited = heritageClauses.length > 0 && !hidden && !hasModifier(member, Kind.StaticKeyword);
  const isDecorated = hasModifier(member, Kind.Decorator);
  const implementsOne = isInherited && heritageClauses.some(({ token }) => token === Kind.ImplementsKeyword);
  const dictated = implementsOne || isDecorated || hasModifier(member, Kind.OverrideKeyword);
  return { hidden: hidden || hasModifier(member, Kind.ProtectedKeyword), dictated, mayOverride: isInherited };
}

/** Every named function with a body, outer ones first, and the names that may stand for others. */
export function namedFunctions(source: TS.SourceFile): { functions: NamedFunction[]; aliases: string[] } {
  const [functions, aliases]: [NamedFunction[], string[]] = [[], []];

  function enter(node: FunctionNode, place: Place): void {
    const self = node.kind === Kind.FunctionDeclaration && node.name ? [node.name.text] : place.self;
    visit(node.body, { owner: [], self, nested: true }, node.body);
  }

  function bind(path: string[], name: TS.Node, value: TS.Node, place: Place, holder: TS.Node): void {
    const [node, inner] = [functionIn(value), bare(value)];
    if (node) {
      const isAnonymous = path.join() === 'default' && node.name === undefined;
      const ownPath = path.join() === 'default' && !isAnonymous ? [spelledName(node.name) ?? 'default'] : path;
      functions.push({ ...place, path: ownPath, node, name, holder, dictated: place.dictated || isAnonymous });
      return enter(node, place);
    }
    const mayStandForOne = ts.isCallExpression(inner) || ts.isConditionalExpression(inner) || memberChain(inner);
    if (mayStandForOne && !place.nested) aliases.push(path.at(-1) ?? '');
    // An object that is given a type, or handed to a call, has the members that the type or the callee asks for.
    const dictated =
      place.dictated || inner !== value || !(ts.isObjectLiteralExpression(inner) || ts.isClassLike(inner));
    visit(inner, { ...place, owner: path, dictated: dictated && !isConstAssertion(value) }, holder);
  }

  function visitClass(node: TS.ClassLikeDeclaration, place: Place): void {
    const isNamedByHolder = ts.isClassExpression(node) && place.owner.length > 0 && place.owner[0] !== 'default';
    const owner = node.name && !isNamedByHolder ? [...place.owner, node.name.text] : place.owner;
    for (const member of node.members)
      visit(member, { owner, self: owner, nested: place.nested, ...placeOfMember(member, node) }, member);
  }

  function visitAssignment(node: TS.BinaryExpression, place: Place, holder: TS.Node): boolean {
    const chain = node.operatorToken.kind === Kind.EqualsToken ? memberChain(node.left) : undefined;
    if (!chain) return false;
    const parts = chain.filter((part) => part !== 'prototype');
    const path = commonJsExport(parts) ?? (parts[0] === 'this' ? [...place.self, ...parts.slice(1)] : parts);
    const inside = { ...place, dictated: place.nested };
    if (path.length > 0) bind(path, node, node.right, inside, holder);
    else if (ts.isObjectLiteralExpression(node.right)) visit(node.right, inside, holder);
    else bind(['default'], node, node.right, inside, holder);
    return true;
  }

  function visit(node: TS.Node, place: Place, holder: TS.Node): void {
    if (node.kind <= Kind.LastToken || (node.kind >= Kind.FirstTypeNode && node.kind <= Kind.LastTypeNode)) return;
    const { name, initializer, type } = node as TS.VariableDeclaration;
    const spelled = spelledName(name);
    switch (node.kind) {
      case Kind.VariableDeclaration: {
        if (!initializer || spelled === undefined) break;
        const dictated = type !== undefined && !functionIn(initializer);
        return bind([...place.owner, spelled], name, initializer, { ...place, dictated }, holder);
      }
      case Kind.PropertyAssignment:
      case Kind.PropertyDeclaration:
        if (!initializer || spelled === undefined) break;
        return bind([...place.owner, spelled], name, initializer, place, node);
      case Kind.BinaryExpression:
        if (visitAssignment(node as TS.BinaryExpression, place, holder)) return;
        break;
      case Kind.ExportAssignment:
        return bind(['default'], node, (node as TS.ExportAssignment).expression, place, node);
      case Kind.ExportSpecifier:
        return void ((node as TS.ExportSpecifier).propertyName && aliases.push(spelled ?? ''));
      case Kind.ClassDeclaration:
      case Kind.ClassExpression:
        return visitClass(node as TS.ClassLikeDeclaration, place);
      case Kind.ModuleDeclaration: {
        const { body } = node as TS.ModuleDeclaration;
        return body && visit(body, { ...place, owner: [...place.owner, spelled ?? ''] }, body);
      }
      case Kind.CallExpression:
      case Kind.NewExpression:
      case Kind.JsxExpression:
      case Kind.ArrayLiteralExpression:
      case Kind.ReturnStatement:
        return void ts.forEachChild(node, (child) => visit(child, { ...place, dictated: true }, holder));
    }
    if (!isFunction(node))
      return void ts.forEachChild(node, (child) => visit(child, place, ts.isStatement(child) ? child : holder));
    if (node.kind === Kind.FunctionDeclaration && spelled === undefined)
      return bind(['default'], node, node, place, node);
    if (node.kind === Kind.FunctionExpression && spelled !== undefined)
      functions.push({ ...place, path: [spelled], node, name, holder, nested: true });
    else if (spelled !== undefined) {
      const dictated = place.dictated && node.kind !== Kind.FunctionDeclaration;
      functions.push({ ...place, path: [...place.owner, spelled], node, name, holder: node, dictated });
    }
    enter(node, place);
  }

  visit(source, { owner: [], self: [], nested: false }, source);
  return { functions, aliases };
}

const isConstAssertion = (node: TS.Node): boolean => ts.isAsExpression(node) && ts.isConstTypeReference(node.type);
