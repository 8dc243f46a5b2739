import type TS from 'typescript';
import type { Import } from '../parsed-function.js';
import { ts } from '../syntax/typescript.js';
import { commonJsExport } from './named-functions.js';
import { bare, hasModifier, Kind, memberChain, namesBoundBy, spelledName } from './nodes.js';

/** The names in `export default View`, `export default memo(View)` or `module.exports = { a, b }`. */
function namesOffered(value: TS.Node): (string | undefined)[] {
  const node = bare(value);
  if (ts.isCallExpression(node)) return node.arguments.flatMap(namesOffered);
  if (ts.isObjectLiteralExpression(node)) return node.properties.map(({ name }) => spelledName(name));
  return [spelledName((node as TS.FunctionExpression).name ?? node)];
}

function exportedBy(node: TS.Statement): (string | undefined)[] {
  if (ts.isExportAssignment(node)) return namesOffered(node.expression);
  if (ts.isExportDeclaration(node)) {
    const elements = node.exportClause && ts.isNamedExports(node.exportClause) ? node.exportClause.elements : [];
    return node.moduleSpecifier ? [] : elements.map(({ name, propertyName }) => (propertyName ?? name).text);
  }
  if (ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression)) {
    const path = commonJsExport(memberChain(node.expression.left) ?? []);
    return path ? [path[0], ...namesOffered(node.expression.right)] : [];
  }
  if (!hasModifier(node, Kind.ExportKeyword)) return [];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => namesBoundBy(name));
  return [spelledName((node as TS.FunctionDeclaration).name)];
}

/** The top-level names that other modules can reach, in ES or CommonJS form. */
export const exportedNames = (source: TS.SourceFile): Set<string | undefined> =>
  new Set(['default', ...source.statements.flatMap(exportedBy)]);

function requiredBy({ name, initializer }: TS.VariableDeclaration): Import[] {
  if (!initializer || !ts.isCallExpression(initializer) || spelledName(initializer.expression) !== 'require') return [];
  const elements = ts.isObjectBindingPattern(name) ? name.elements : [];
  const names = elements.flatMap((element) => spelledName(element.propertyName ?? element.name) ?? []);
  return [{ module: spelledName(initializer.arguments[0]) ?? '', names }];
}

export const importsOf = (source: TS.SourceFile): Import[] =>
  source.statements.flatMap((node) => {
    if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(requiredBy);
    if (!ts.isImportDeclaration(node)) return [];
    const { name, namedBindings } = node.importClause ?? {};
    const elements = namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : [];
    // A default import is nearly always called what its module calls it.
    const names = [...(name ? [name] : []), ...elements.map((element) => element.propertyName ?? element.name)];
    return [{ module: spelledName(node.moduleSpecifier) ?? '', names: names.map(({ text }) => text) }];
  });
