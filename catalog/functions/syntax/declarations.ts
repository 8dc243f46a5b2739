import type { TSESTree } from '@typescript-eslint/typescript-estree';
import type { OtherKind } from '../outline.js';
import { hasPlainType, heldFunction, localsOf } from './held-function.js';
import { isSchemaCall } from './schemas.js';
import { boundNames, childrenOf, dottedName, isFunction, keyName, withoutTypes, type Node } from './tree.js';

export interface Declaration {
  path: string[];
  line: number;
  endLine: number;
  /** The function itself, or the call that wraps one declared elsewhere. */
  node: Node;
  /** Inside another function. */
  nested: boolean;
}

/** `path` is another name for `target`, as in `const a = b.c` or `{ a }`. */
export interface Alias {
  path: string[];
  target: string[];
  /** From `export type`. */
  typeOnly?: boolean;
}

export interface Declarations {
  functions: Declaration[];
  aliases: Alias[];
  others: Map<string, OtherKind>;
}

interface Place {
  /** The class, object or namespace whose members are declared here. */
  owner: string[];
  /** What `this` stands for. */
  self: string[];
  nested: boolean;
  /** Among the arguments of `z.object(...)` or the like, where a field is a schema whatever makes it. */
  inSchema?: boolean;
}

const OTHER_KINDS: Partial<Record<string, OtherKind>> = {
  TSInterfaceDeclaration: 'type',
  TSTypeAliasDeclaration: 'type',
  TSPropertySignature: 'type',
  TSMethodSignature: 'signature',
  TSDeclareFunction: 'signature',
  TSAbstractMethodDefinition: 'signature',
  TSEnumDeclaration: 'value',
};

/** Where an assignment puts its value. `module.exports.a` is `a`, and `module.exports` itself is `default`. */
export function assignedPath(left: Node, self: string[] = []): { path: string[]; exported: boolean } {
  const last = left.type === 'MemberExpression' ? keyName(left.property, left.computed) : undefined;
  const parts = (dottedName(left) ?? (last === undefined ? [] : [last])).filter((part) => part !== 'prototype');
  const prefix = parts[0] === 'exports' ? 1 : parts[0] === 'module' && parts[1] === 'exports' ? 2 : 0;
  if (prefix > 0) return { path: parts.slice(prefix), exported: true };
  return { path: parts[0] === 'this' ? [...self, ...parts.slice(1)] : parts, exported: false };
}

/** Every named function in the tree, at any depth. */
export function findDeclarations(program: TSESTree.Program): Declarations {
  const found: Declarations = { functions: [], aliases: [], others: new Map() };
  const locals = localsOf(program);

  function noteOther(name: string | undefined, kind: OtherKind): void {
    if (name !== undefined && !found.others.has(name)) found.others.set(name, kind);
  }

  function bind(path: string[], at: Node, value: Node | null, place: Place): void {
    const inner = value && withoutTypes(value);
    const isField = place.inSchema && inner && !isFunction(inner);
    const node = value && !isField && heldFunction(value, locals);
    const target = value && !isField && dottedName(value);
    if (value && node)
      found.functions.push({ path, line: at.loc.start.line, endLine: value.loc.end.line, node, nested: place.nested });
    else if (target && !place.nested) found.aliases.push({ path, target });
    if (!node)
      noteOther(
        path.at(-1),
        inner?.type.startsWith('Class') ? 'class' : inner?.type.startsWith('TSEmpty') ? 'signature' : 'value',
      );
    if (inner) visit(inner, { ...place, owner: path });
  }

  function visit(node: Node, place: Place): void {
    const otherKind = OTHER_KINDS[node.type];
    if (otherKind && 'computed' in node && 'key' in node) noteOther(keyName(node.key, node.computed), otherKind);
    else if (otherKind && 'id' in node && node.id) noteOther(keyName(node.id, false), otherKind);

    let inside = place;
    if (isFunction(node)) {
      if (node.id) {
        const path = node.type === 'FunctionDeclaration' ? [...place.owner, node.id.name] : [node.id.name];
        found.functions.push({
          path,
          line: node.loc.start.line,
          endLine: node.loc.end.line,
          node,
          nested: place.nested,
        });
      }
      inside = {
        owner: [],
        self: node.type === 'FunctionDeclaration' && node.id ? [node.id.name] : place.self,
        nested: true,
      };
    }
    switch (node.type) {
      case 'VariableDeclarator':
        if (node.id.type === 'Identifier' && !hasPlainType(node.id))
          return bind([...place.owner, node.id.name], node, node.init, place);
        for (const name of boundNames(node.id)) noteOther(name, 'value');
        break;
      case 'Property':
      case 'MethodDefinition':
      case 'PropertyDefinition':
      case 'AccessorProperty': {
        const name = keyName(node.key, node.computed);
        if (name !== undefined) return bind([...place.owner, name], node.key, node.value, place);
        break;
      }
      case 'AssignmentExpression': {
        const { path, exported } = assignedPath(node.left, place.self);
        if (path.length > 0) return bind(path, node, node.right, place);
        if (exported && node.right.type !== 'ObjectExpression') return bind(['default'], node, node.right, place);
        break;
      }
      case 'ExportDefaultDeclaration': {
        const { declaration } = node;
        const name =
          /Declaration$|^TSDeclare/.test(declaration.type) && 'id' in declaration && declaration.id
            ? keyName(declaration.id, false)
            : undefined;
        if (name === undefined) return bind(['default'], node, declaration, place);
        found.aliases.push({ path: ['default'], target: [name] });
        break;
      }
      case 'ClassDeclaration':
      case 'ClassExpression': {
        noteOther(node.id?.name, 'class');
        const isNamedByHolder =
          node.type === 'ClassExpression' && place.owner.length > 0 && place.owner[0] !== 'default';
        const owner = node.id && !isNamedByHolder ? [...place.owner, node.id.name] : place.owner;
        inside = { ...place, owner, self: owner };
        break;
      }
      case 'TSModuleDeclaration':
        inside = { ...place, owner: [...place.owner, ...(dottedName(node.id) ?? [])] };
        break;
      case 'CallExpression':
        if (isSchemaCall(node, locals.schemaNames)) inside = { ...place, inSchema: true };
        break;
      case 'ObjectPattern':
        return;
    }
    for (const child of childrenOf(node)) visit(child, inside);
  }

  visit(program, { owner: [], self: [], nested: false });
  return found;
}
