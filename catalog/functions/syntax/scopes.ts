import { boundNames, childrenOf, isFunction, type Node } from './tree.js';

function declaredBy(node: Node | null, hoisted: boolean): string[] {
  if (node?.type === 'VariableDeclaration')
    return (node.kind === 'var') === hoisted ? node.declarations.flatMap(({ id }) => boundNames(id)) : [];
  const isNamed =
    node?.type === 'FunctionDeclaration' || node?.type === 'ClassDeclaration' || node?.type === 'TSEnumDeclaration';
  return isNamed && !hoisted ? boundNames(node.id) : [];
}

function hoistedNames(node: Node): string[] {
  const holdsStatements = /(?:Statement|Clause|Case)$/.test(node.type);
  return holdsStatements ? childrenOf(node).flatMap(hoistedNames) : declaredBy(node, true);
}

/** The names that are local to `node`, in the order of their declarations. */
export function scopeNames(node: Node): string[] {
  if (isFunction(node)) return [...new Set([...node.params.flatMap(boundNames), ...hoistedNames(node.body)])];
  switch (node.type) {
    case 'BlockStatement':
      return node.body.flatMap((statement) => declaredBy(statement, false));
    case 'SwitchStatement':
      return node.cases.flatMap(({ consequent }) => consequent.flatMap((statement) => declaredBy(statement, false)));
    case 'ForStatement':
      return declaredBy(node.init, false);
    case 'ForInStatement':
    case 'ForOfStatement':
      return declaredBy(node.left, false);
    case 'CatchClause':
      return boundNames(node.param);
    case 'LabeledStatement':
      return [node.label.name];
    default:
      return [];
  }
}
