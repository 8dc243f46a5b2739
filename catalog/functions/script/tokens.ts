import type TS from 'typescript';
import type { Token, TokenKind } from '../parsed-function.js';
import { ts } from '../syntax/typescript.js';
import { localNames } from './local-names.js';
import { AROUND, isType, LEADS_WITH_OPERATOR, operatorText, TYPE_KEYWORDS, WITHOUT_EFFECT } from './node-kinds.js';
import { bare, hasModifier, isFunction, Kind, parametersOf, spelledName, type FunctionNode } from './nodes.js';

// Tokens come from the tree and not from the text, so that optional brackets, braces, quotes and types make no difference.

class TokenWriter {
  readonly tokens: Token[] = [];
  private readonly scopes: Map<string, string>[] = [];
  private readonly declared = new Map<string, number>();

  outermost(node: FunctionNode): void {
    const parameters = parametersOf(node);
    for (const { type } of [...parameters, node]) if (type) this.type(type);
    this.enter(localNames(node) ?? []);
    const isPlain = parameters.every((each) => ts.isIdentifier(each.name) && !each.initializer && !each.dotDotDotToken);
    if (!isPlain) for (const parameter of parameters) this.write(parameter);
    this.statements(node.body);
  }

  private add(kind: TokenKind, text: string): void {
    this.tokens.push({ kind, text });
  }

  private type(node: TS.Node): void {
    if (ts.isIdentifier(node)) this.add('type', node.text);
    else if (node.kind === Kind.ArrayType) this.add('type', 'Array');
    else if (node.kind === Kind.FunctionType) return this.add('type', 'Function');
    else if (node.kind === Kind.TypePredicate) return this.add('type', 'boolean');
    else if (TYPE_KEYWORDS.has(node.kind)) this.add('type', operatorText(node.kind));
    ts.forEachChild(node, (child) => this.type(child));
  }

  private enter(names: string[]): void {
    const scope = new Map<string, string>();
    for (const name of new Set(names)) {
      const count = (this.declared.get(name) ?? 0) + 1;
      this.declared.set(name, count);
      scope.set(name, count > 1 ? `${name}#${count}` : name);
    }
    this.scopes.push(scope);
  }

  private name(name: string): void {
    const local = this.scopes.findLast((scope) => scope.has(name))?.get(name);
    this.add(local ? 'local' : name === 'undefined' ? 'syntax' : 'outer', local ?? name);
  }

  private key(name: TS.Node): void {
    const spelled = spelledName(name);
    if (spelled === undefined) this.write(name);
    else this.add('member', spelled);
  }

  private after(mark: string, node: TS.Node | undefined): void {
    if (!node) return;
    this.add('syntax', mark);
    this.write(node);
  }

  private operand(typed: TS.Node, isOwner: boolean = false): void {
    const node = bare(typed);
    const isLoose = node.kind === Kind.BinaryExpression || node.kind === Kind.ConditionalExpression;
    if (!isLoose && !(isOwner && LEADS_WITH_OPERATOR.has(node.kind))) return this.write(node);
    this.after('((', node);
    this.add('syntax', ')');
  }

  private statements(body: TS.Node): void {
    if (!ts.isBlock(body)) return ts.isStatement(body) ? this.write(body) : this.after('return', body);
    this.enter(localNames(body) ?? []);
    for (const statement of body.statements) this.write(statement);
    this.scopes.pop();
  }

  private block(body: TS.Node): void {
    this.add('syntax', '{');
    this.statements(body);
    this.add('syntax', '}');
  }

  private readonly write = (typed: TS.Node): void => {
    const node = bare(typed);
    if (node.kind === Kind.Identifier) return this.name((node as TS.Identifier).text);
    if (node.kind === Kind.Block) return this.block(node);
    if (WITHOUT_EFFECT.has(node.kind) || isType(node)) return;
    const names = localNames(node);
    const [open, close] = AROUND[node.kind] ?? [];
    if (names) this.enter(names);
    if (open) this.add('syntax', open);
    if (isFunction(node)) this.inner(node);
    else this.parts(node);
    if (close) this.add('syntax', close);
    if (names) this.scopes.pop();
  };

  private inner(node: FunctionNode): void {
    if (node.kind === Kind.FunctionDeclaration && node.name) this.write(node.name);
    else if (node.kind !== Kind.FunctionExpression && node.name) this.key(node.name);
    this.add('syntax', hasModifier(node, Kind.AsyncKeyword) ? 'async =>' : '=>');
    for (const parameter of parametersOf(node)) this.write(parameter);
    this.block(node.body);
  }

  private parts(node: TS.Node): void {
    switch (node.kind) {
      case Kind.PropertyAccessExpression: {
        const { expression, questionDotToken, name } = node as TS.PropertyAccessExpression;
        this.operand(expression, true);
        this.add('syntax', questionDotToken ? '?.' : '.');
        return this.key(name);
      }
      case Kind.ElementAccessExpression: {
        const { expression, questionDotToken, argumentExpression } = node as TS.ElementAccessExpression;
        this.operand(expression, true);
        this.after(questionDotToken ? '?.[' : '.[', argumentExpression);
        return this.add('syntax', ']');
      }
      case Kind.NewExpression:
      case Kind.CallExpression: {
        const call = node as TS.CallExpression;
        if (node.kind === Kind.NewExpression) this.add('syntax', 'new');
        this.operand(call.expression, true);
        this.add('syntax', call.questionDotToken ? '?.(' : '(');
        for (const argument of call.arguments ?? []) this.write(argument);
        return this.add('syntax', ')');
      }
      case Kind.BinaryExpression: {
        const { left, operatorToken, right } = node as TS.BinaryExpression;
        this.operand(left);
        this.add('syntax', operatorText(operatorToken.kind));
        return operatorToken.kind >= Kind.FirstAssignment && operatorToken.kind <= Kind.LastAssignment
          ? this.write(right)
          : this.operand(right);
      }
      case Kind.ConditionalExpression: {
        const { condition, whenTrue, whenFalse } = node as TS.ConditionalExpression;
        this.write(condition);
        this.after('?', whenTrue);
        return this.after(':', whenFalse);
      }
      case Kind.PrefixUnaryExpression:
      case Kind.PostfixUnaryExpression: {
        const { operator, operand } = node as TS.PrefixUnaryExpression;
        const text = operatorText(operator);
        this.add('syntax', node.kind === Kind.PrefixUnaryExpression ? `${text}x` : `x${text}`);
        return this.operand(operand);
      }
      case Kind.IfStatement: {
        const { expression, thenStatement, elseStatement } = node as TS.IfStatement;
        this.write(expression);
        this.block(thenStatement);
        if (elseStatement) this.add('syntax', 'else');
        return elseStatement && this.block(elseStatement);
      }
      case Kind.ForStatement:
      case Kind.ForInStatement:
      case Kind.ForOfStatement:
      case Kind.WhileStatement:
      case Kind.DoStatement:
        return void ts.forEachChild(node, (child) =>
          child === (node as TS.IterationStatement).statement ? this.block(child) : this.write(child),
        );
      case Kind.ObjectBindingPattern:
        this.add('syntax', '{:');
        for (const element of (node as TS.ObjectBindingPattern).elements) {
          if (!element.dotDotDotToken) this.key(element.propertyName ?? element.name);
          this.write(element);
        }
        return this.add('syntax', '}');
      case Kind.VariableDeclaration:
      case Kind.Parameter:
      case Kind.BindingElement: {
        const { dotDotDotToken, name, initializer } = node as TS.BindingElement;
        if (dotDotDotToken) this.add('syntax', '...');
        this.write(name);
        return this.after('=', initializer);
      }
      case Kind.ShorthandPropertyAssignment:
      case Kind.PropertyAssignment:
      case Kind.PropertyDeclaration:
      case Kind.JsxAttribute: {
        const { name, initializer } = node as TS.PropertyDeclaration;
        this.key(name);
        return this.after(':', node.kind === Kind.ShorthandPropertyAssignment ? name : initializer);
      }
      case Kind.JsxOpeningElement:
      case Kind.JsxSelfClosingElement: {
        const { tagName, attributes } = node as TS.JsxOpeningElement;
        if (ts.isIdentifier(tagName) && /^[a-z]/.test(tagName.text)) this.add('member', tagName.text);
        else this.write(tagName);
        return this.write(attributes);
      }
      case Kind.JsxText: {
        const text = (node as TS.JsxText).text.trim().replace(/\s+/g, ' ');
        return text ? this.add('string', text) : undefined;
      }
      case Kind.NumericLiteral:
      case Kind.BigIntLiteral:
        return this.add('number', (node as TS.NumericLiteral).text);
      case Kind.ThisKeyword:
        return this.add('outer', 'this');
      case Kind.PrivateIdentifier:
        return this.key(node);
      default:
        if (node.kind >= Kind.StringLiteral && node.kind <= Kind.LastTemplateToken)
          return this.add('string', (node as TS.StringLiteral).text);
        if (node.kind <= Kind.LastToken) return this.add('syntax', operatorText(node.kind));
        ts.forEachChild(node, this.write);
    }
  }
}

export function tokensOf(node: FunctionNode): Token[] {
  const writer = new TokenWriter();
  writer.outermost(node);
  return writer.tokens;
}
