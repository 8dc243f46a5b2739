import type { TSESTree } from '@typescript-eslint/typescript-estree';
import { ownName } from '../outline.js';
import { findDeclarations } from './declarations.js';
import { scopeNames } from './scopes.js';
import {
  boundNames,
  isFunction,
  isNode,
  keyName,
  parseTree,
  withoutTypes,
  type FunctionNode,
  type Node,
} from './tree.js';

export interface FunctionShape {
  path: string[];
  line: number;
  endLine: number;
  /** Equal for two bodies that differ only in the names they declare, types, comments and formatting. */
  shape: string;
  /** Syntax nodes in the body. */
  size: number;
  /** Text that any copy must contain: names from outside, properties, strings, keywords, operators. */
  words: string[];
}

const UNIMPORTANT = new Set([
  'type',
  'range',
  'loc',
  'raw',
  'shorthand',
  'method',
  'kind',
  'directive',
  'selfClosing',
  'closingElement',
  'declare',
  'definite',
  'typeAnnotation',
  'typeArguments',
  'typeParameters',
  'returnType',
  'superTypeArguments',
  'implements',
  'accessibility',
  'readonly',
]);
const WITHOUT_EFFECT = /^(?:EmptyStatement|TSTypeAliasDeclaration|TSInterfaceDeclaration|TSDeclareFunction)$/;
const KEYWORD =
  /^(If|For|While|Switch|Throw|Try|Await|Yield|New|This|Break|Continue)(?:Of|In)?(?:Statement|Expression)$/;

/** Writes one function as text in which each name that it declares is a number. */
class ShapeWriter {
  size = 0;
  readonly words = new Set<string>();
  private readonly scopes: Map<string, string>[] = [];
  private declared = 0;

  constructor(private readonly path: string[]) {}

  outermost(node: FunctionNode): string {
    const ownNames = [...(this.path.length === 1 ? this.path : []), ...(node.id ? [node.id.name] : [])];
    this.scopes.push(new Map(ownNames.map((name) => [name, '#self'])));
    const params = node.params.filter((param) => param.type !== 'Identifier' || param.name !== 'this');
    const parameters = params.flatMap(boundNames);
    // Parameters count apart from locals, so that an unused one at the end changes nothing.
    const label = (name: string): string =>
      parameters.includes(name) ? `#p${parameters.indexOf(name)}` : `#${this.declared++}`;
    this.scopes.push(new Map(scopeNames({ ...node, params }).map((name) => [name, label(name)])));
    const head = params.every((param) => param.type === 'Identifier') ? '' : this.list(params);
    this.size = 0;
    return head + this.body(node);
  }

  private body({ body }: FunctionNode): string {
    const [only, second] = body.type === 'BlockStatement' ? body.body : [];
    const result =
      body.type !== 'BlockStatement' ? body : only?.type === 'ReturnStatement' && !second ? only.argument : null;
    return result ? `=>${this.write(result)}` : this.write(body);
  }

  private word(text: string): string {
    this.words.add(text);
    return text;
  }

  private name(name: string): string {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name) ?? this.word(name);
  }

  private text(value: string): string {
    // Only a run without quotes, escapes and line ends is sure to be spelled the same in a copy.
    for (const run of value.match(/[\w .,:-]{3,}/g) ?? []) this.word(run.trim());
    return JSON.stringify(value);
  }

  private list(nodes: (Node | null)[]): string {
    return `[${nodes
      .filter((node) => !node || !WITHOUT_EFFECT.test(node.type))
      .map((node) => (node ? this.write(node) : '-'))
      .filter(Boolean)
      .join()}]`;
  }

  private member(node: TSESTree.MemberExpression): string {
    const name = node.computed ? undefined : keyName(node.property, false);
    const isOwn = node.object.type === 'ThisExpression' && name === ownName({ path: this.path });
    const property = name === undefined ? `[${this.write(node.property)}]` : isOwn ? '#self' : this.word(name);
    if (name !== undefined) this.size++;
    return `${this.write(node.object)}${node.optional ? '?.' : '.'}${property}`;
  }

  private fields(node: Node): string {
    const keyword = KEYWORD.exec(node.type)?.[1];
    if (keyword) this.word(keyword.toLowerCase());
    if ('operator' in node) this.word(node.operator);
    const key = 'key' in node && 'computed' in node && !node.computed ? keyName(node.key, false) : undefined;
    const fields: [string, unknown][] = Object.entries(node);
    const written = fields
      .filter(([field, value]) => value && !UNIMPORTANT.has(field))
      .map(([field, value]) => {
        if (field === 'key' && key !== undefined) return this.text(key);
        return `${field}:${Array.isArray(value) ? this.list(value) : isNode(value) ? this.write(value) : String(value)}`;
      });
    return `${node.type}(${written.join()})`;
  }

  private spell(node: Node): string {
    if (isFunction(node)) return `${node.async ? 'async ' : ''}fn${this.list(node.params)}{${this.body(node)}}`;
    switch (node.type) {
      case 'Identifier':
        return this.name(node.name);
      case 'JSXIdentifier':
        return /^[A-Z]/.test(node.name) ? this.name(node.name) : this.word(node.name);
      case 'MemberExpression':
        return this.member(node);
      case 'JSXMemberExpression':
        return `${node.object.type === 'JSXIdentifier' ? this.name(node.object.name) : this.write(node.object)}.${node.property.name}`;
      case 'TemplateElement':
        return this.text(node.value.raw.replaceAll('\r\n', '\n'));
      case 'JSXText':
        return node.value
          .trim()
          .split(/\s+/)
          .filter(Boolean)
          .map((word) => this.text(word))
          .join(' ');
      case 'JSXExpressionContainer':
        return node.expression.type === 'JSXEmptyExpression' ? '' : `{${this.write(node.expression)}}`;
      case 'Literal':
        if (typeof node.value === 'string') return this.text(node.value);
        return 'regex' in node || 'bigint' in node ? node.raw : String(node.value);
      case 'BlockStatement':
        return node.body.length === 1 && node.body[0] ? this.write(node.body[0]) : this.list(node.body);
      default:
        return this.fields(node);
    }
  }

  private write(typed: Node): string {
    const node = withoutTypes(typed);
    const names = [...(node.type === 'FunctionExpression' && node.id ? [node.id.name] : []), ...scopeNames(node)];
    if (names.length > 0) this.scopes.push(new Map(names.map((name) => [name, `#${this.declared++}`])));
    const text = this.spell(node);
    if (names.length > 0) this.scopes.pop();
    if (text !== '' && node.type !== 'BlockStatement') this.size++;
    return text;
  }
}

/** Each named function of the file once, outer ones first. Throws on a syntax error. */
export function functionShapes(file: string, text: string): FunctionShape[] {
  const shapes = new Map<Node, FunctionShape>();
  for (const { path, line, node } of findDeclarations(parseTree(file, text)).functions) {
    if (!isFunction(node) || shapes.has(node) || path.at(-1) === 'constructor') continue;
    const writer = new ShapeWriter(path);
    const shape = writer.outermost(node);
    shapes.set(node, { path, line, endLine: node.loc.end.line, shape, size: writer.size, words: [...writer.words] });
  }
  return [...shapes.values()];
}
