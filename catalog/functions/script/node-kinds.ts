import type TS from 'typescript';
import { ts } from '../syntax/typescript.js';
import { Kind } from './nodes.js';

/** What stands before and after the children of a node. */
export const AROUND: Partial<Record<TS.SyntaxKind, [open: string, close?: string]>> = {
  [Kind.ArrayLiteralExpression]: ['[', ']'],
  [Kind.ArrayBindingPattern]: ['[', ']'],
  [Kind.ObjectLiteralExpression]: ['{:', '}'],
  [Kind.ComputedPropertyName]: ['[', ']'],
  [Kind.TemplateExpression]: ['`', '`'],
  [Kind.JsxElement]: ['<>', '</>'],
  [Kind.JsxSelfClosingElement]: ['<>', '</>'],
  [Kind.JsxFragment]: ['<>', '</>'],
  [Kind.CaseBlock]: ['{', '}'],
  [Kind.ClassDeclaration]: ['class', '}'],
  [Kind.ClassExpression]: ['class', '}'],
  [Kind.ReturnStatement]: ['return'],
  [Kind.ThrowStatement]: ['throw'],
  [Kind.BreakStatement]: ['break'],
  [Kind.ContinueStatement]: ['continue'],
  [Kind.SwitchStatement]: ['switch'],
  [Kind.CaseClause]: ['case'],
  [Kind.DefaultClause]: ['default'],
  [Kind.TryStatement]: ['try'],
  [Kind.CatchClause]: ['catch'],
  [Kind.IfStatement]: ['if'],
  [Kind.ForStatement]: ['for'],
  [Kind.ForInStatement]: ['for in'],
  [Kind.ForOfStatement]: ['for of'],
  [Kind.WhileStatement]: ['while'],
  [Kind.DoStatement]: ['do'],
  [Kind.VariableDeclaration]: ['let'],
  [Kind.AwaitExpression]: ['await'],
  [Kind.YieldExpression]: ['yield'],
  [Kind.TypeOfExpression]: ['typeof'],
  [Kind.DeleteExpression]: ['delete'],
  [Kind.VoidExpression]: ['void'],
  [Kind.SpreadElement]: ['...'],
  [Kind.SpreadAssignment]: ['...'],
  [Kind.JsxSpreadAttribute]: ['...'],
  [Kind.OmittedExpression]: ['hole'],
};
export const WITHOUT_EFFECT = new Set([
  Kind.TypeAliasDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeParameter,
  Kind.JsxClosingElement,
]);
export const LEADS_WITH_OPERATOR = new Set([Kind.AwaitExpression, Kind.TypeOfExpression, Kind.PrefixUnaryExpression]);

export const operatorText = (kind: TS.SyntaxKind): string => ts.tokenToString(kind) ?? '';
export const isType = ({ kind }: TS.Node): boolean =>
  (kind >= Kind.FirstTypeNode && kind <= Kind.LastTypeNode) || TYPE_KEYWORDS.has(kind);
export const TYPE_KEYWORDS = new Set([
  Kind.AnyKeyword,
  Kind.BigIntKeyword,
  Kind.BooleanKeyword,
  Kind.NeverKeyword,
  Kind.NumberKeyword,
  Kind.ObjectKeyword,
  Kind.StringKeyword,
  Kind.SymbolKeyword,
  Kind.UndefinedKeyword,
  Kind.UnknownKeyword,
  Kind.VoidKeyword,
]);
