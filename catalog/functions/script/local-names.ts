import type TS from 'typescript';
import { ts } from '../syntax/typescript.js';
import { isFunction, Kind, namesBoundBy, parametersOf } from './nodes.js';

function declaredBy(node: TS.Node | undefined, hoisted: boolean): string[] {
  switch (node?.kind) {
    case Kind.VariableStatement:
      return declaredBy((node as TS.VariableStatement).declarationList, hoisted);
    case Kind.VariableDeclarationList:
      if (!(node.flags & ts.NodeFlags.BlockScoped) !== hoisted) return [];
      return (node as TS.VariableDeclarationList).declarations.flatMap(({ name }) => namesBoundBy(name));
    case Kind.FunctionDeclaration:
    case Kind.ClassDeclaration:
    case Kind.EnumDeclaration:
      return hoisted ? [] : [(node as TS.FunctionDeclaration).name?.text ?? ''];
    default:
      return [];
  }
}

/** From the `var` statements under `node`. */
function hoistedNames(node: TS.Node, names: string[]): string[] {
  if (node.kind === Kind.VariableDeclarationList) for (const name of declaredBy(node, true)) names.push(name);
  else if (!ts.isExpression(node) && !isFunction(node))
    ts.forEachChild(node, (child) => void hoistedNames(child, names));
  return names;
}

/** The names that are local to `node`, if it opens a scope. */
export function localNames(node: TS.Node): string[] | undefined {
  switch (node.kind) {
    case Kind.Block:
      return (node as TS.Block).statements.flatMap((statement) => declaredBy(statement, false));
    case Kind.CaseBlock:
      return (node as TS.CaseBlock).clauses.flatMap(({ statements }) =>
        statements.flatMap((statement) => declaredBy(statement, false)),
      );
    case Kind.ForStatement:
    case Kind.ForInStatement:
    case Kind.ForOfStatement:
      return declaredBy((node as TS.ForStatement).initializer, false);
    case Kind.CatchClause: {
      const { variableDeclaration } = node as TS.CatchClause;
      return variableDeclaration && namesBoundBy(variableDeclaration.name);
    }
    case Kind.LabeledStatement:
      return [(node as TS.LabeledStatement).label.text];
    default:
      if (!isFunction(node)) return undefined;
      return hoistedNames(
        node.body,
        parametersOf(node).flatMap(({ name }) => namesBoundBy(name)),
      );
  }
}
