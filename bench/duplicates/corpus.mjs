// Reads and rewrites functions with the TypeScript compiler and esbuild, sharing no code with the product.
import { transformSync } from 'esbuild';
import ts from 'typescript';

function checkedSource(text, file) {
  const own = file.endsWith('x') ? 'a.tsx' : 'a.ts';
  const source = ts.createSourceFile(own, text, ts.ScriptTarget.Latest, true);
  const options = { noLib: true, noResolve: true, types: [] };
  const host = { ...ts.createCompilerHost(options), getSourceFile: (name) => (name === own ? source : undefined) };
  return { source, checker: ts.createProgram([own], options, host).getTypeChecker() };
}

function descendants(node, found = []) {
  found.push(node);
  ts.forEachChild(node, (child) => void descendants(child, found));
  return found;
}

const countTokens = (node) =>
  ts.isJSDoc(node) ? 0 : node.getChildren().reduce((sum, child) => sum + countTokens(child), ts.isToken(node) ? 1 : 0);

/** The node that names a function, and the one whose removal takes the function out of its file. */
function declarationOf(node) {
  let { parent } = node;
  if ((ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) && node.body)
    return { named: node, whole: node };
  if (!ts.isArrowFunction(node) && !ts.isFunctionExpression(node)) return undefined;
  // As in `const View = memo(function View() {})`.
  if (
    ts.isCallExpression(parent) &&
    parent.arguments[0] === node &&
    /^(?:\w+\.)?(?:memo|forwardRef)$/.test(parent.expression.getText())
  )
    parent = parent.parent;
  if (ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent)) return { named: parent, whole: parent };
  const isAlone = ts.isVariableDeclaration(parent) && parent.parent.declarations.length === 1;
  return isAlone ? { named: parent, whole: parent.parent.parent } : undefined;
}

/** The function's text with its own name, its parameters and its locals replaced. */
function renamedText({ node, named }, checker) {
  const isLocal = (symbol) =>
    symbol?.valueDeclaration?.pos >= node.pos &&
    symbol.valueDeclaration.end <= node.end &&
    symbol.flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Function | ts.SymbolFlags.Class);
  const names = new Map([
    [named.symbol, 'plantedCopy'],
    [named.localSymbol ?? named.symbol, 'plantedCopy'],
  ]);
  const text = node.getSourceFile().text;
  let [result, at] = ['', node.getStart()];
  for (const id of descendants(node).filter((part) => ts.isIdentifier(part) || part === named.name)) {
    const isShorthand = ts.isShorthandPropertyAssignment(id.parent) && id.parent.name === id;
    const symbol = isShorthand
      ? checker.getShorthandAssignmentValueSymbol(id.parent)
      : id === named.name
        ? named.symbol
        : checker.getSymbolAtLocation(id);
    if (id.text === 'this' || !symbol || (!names.has(symbol) && !isLocal(symbol))) continue;
    if (!names.has(symbol)) names.set(symbol, `renamed${names.size}`);
    const { parent } = id;
    const isUnpacked =
      ts.isBindingElement(parent) &&
      ts.isObjectBindingPattern(parent.parent) &&
      parent.name === id &&
      !parent.propertyName &&
      !parent.dotDotDotToken;
    result += text.slice(at, id.getStart()) + (isShorthand || isUnpacked ? `${id.text}: ` : '') + names.get(symbol);
    at = id.end;
  }
  return result + text.slice(at, node.end);
}

function asModule(node, text) {
  if (ts.isMethodDeclaration(node)) return `export class Planted { ${text} }`;
  return ts.isFunctionDeclaration(node) ? text : `export const plantedCopy = ${text};`;
}

/** Other indents, line breaks and quotes, with the comments dropped and new ones added. */
function reformat(text) {
  const requote = (context) =>
    function visit(node) {
      return ts.isStringLiteral(node)
        ? ts.factory.createStringLiteral(node.text, node.getText()[0] === '"')
        : ts.visitEachChild(node, visit, context);
    };
  const comment = (context) =>
    function visit(node) {
      if (ts.isReturnStatement(node) || ts.isIfStatement(node))
        ts.addSyntheticLeadingComment(node, ts.SyntaxKind.SingleLineCommentTrivia, ' a new remark', true);
      return ts.visitEachChild(node, visit, context);
    };
  const print = (source, change, options) =>
    ts
      .createPrinter(options)
      .printFile(
        ts.transform(ts.createSourceFile('a.ts', source, ts.ScriptTarget.Latest, true), [change]).transformed[0],
      );
  return print(print(text, requote, { removeComments: true }), comment, {});
}

/** Text that is equal for two functions whose bodies compile alike once their names are replaced. */
function compiledBody(module) {
  // Out of its class, a method may not use private names.
  const script = transformSync(module.replace(/#(?=\w)/g, 'private_'), { loader: 'ts' }).code;
  const source = ts.createSourceFile('a.js', script, ts.ScriptTarget.Latest, true);
  const { body } = descendants(source).find(ts.isFunctionLike);
  const statements = ts.isBlock(body) ? body.getText() : `{ return (${body.getText()}); }`;
  const numbers = new Map();
  const { code } = transformSync(`class A extends B { async *f() ${statements} }`, {
    minifyWhitespace: true,
    minifySyntax: true,
  });
  return code.replace(/\brenamed\d+/g, (name) => numbers.get(name) ?? numbers.set(name, `v${numbers.size}`).get(name));
}

/** The named functions of a file: declarations, methods, and those that a variable or property holds. */
export function functionsOf(text, file = 'a.ts') {
  const { source, checker } = checkedSource(text, file);
  const lineAt = (position) => source.getLineAndCharacterOfPosition(position).line + 1;
  return descendants(source).flatMap((node) => {
    const { named, whole } = declarationOf(node) ?? {};
    if (!named?.name || ts.isComputedPropertyName(named.name)) return [];
    const module = () => asModule(node, renamedText({ node, named }, checker));
    return {
      name: named.name.text,
      firstLine: lineAt(whole.getStart()),
      nameLine: lineAt(named.name.getStart()),
      lastLine: lineAt(whole.end),
      tokens: countTokens(node.body),
      fileWithout: () => text.slice(0, whole.getStart()) + text.slice(whole.end).replace(/^\s*,/, ''),
      renamedCopy: () => reformat(module()),
      compiledBody: () => compiledBody(module()),
    };
  });
}
