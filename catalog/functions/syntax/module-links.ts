import type { TSESTree } from '@typescript-eslint/typescript-estree';
import type { Outline, ReExport } from '../outline.js';
import { assignedPath, type Alias } from './declarations.js';
import { boundNames, dottedName, keyName, type Node } from './tree.js';

/** What a module takes from others and offers to them, in ES or CommonJS form. */
export interface ModuleLinks extends Pick<Outline, 'imports' | 'reExports'> {
  exported: Set<string>;
  /** From `export { a as b }`. */
  aliases: Alias[];
}

const nameOf = (node: Node): string => keyName(node, false) ?? '';

/** `require('./a')` or `require('./a').b`. */
function required(node: Node | null): Omit<ReExport, 'path'> | undefined {
  if (node?.type === 'MemberExpression') {
    const whole = required(node.object);
    return whole && { module: whole.module, target: [...whole.target, nameOf(node.property)] };
  }
  if (node?.type !== 'CallExpression' || dottedName(node.callee)?.join() !== 'require') return undefined;
  return node.arguments[0]?.type === 'Literal' ? { module: String(node.arguments[0].value), target: [] } : undefined;
}

function addRequire({ id, init }: TSESTree.VariableDeclarator, links: ModuleLinks): void {
  const origin = required(init);
  if (!origin) return;
  if (id.type === 'Identifier') links.imports.set(id.name, origin);
  for (const property of id.type === 'ObjectPattern' ? id.properties : []) {
    if (property.type === 'Property')
      links.imports.set(nameOf(property.value), { ...origin, target: [...origin.target, nameOf(property.key)] });
  }
}

function addCommonJsExport(path: string[], value: Node, links: ModuleLinks): void {
  const origin = required(value);
  if (origin) links.reExports.push({ path, ...origin });
  if (path[0] !== undefined) links.exported.add(path[0]);
  else if (value.type === 'ObjectExpression') {
    for (const property of value.properties) {
      if (property.type === 'Property') addCommonJsExport([nameOf(property.key)], property.value, links);
      else addCommonJsExport([], property.argument, links);
    }
  }
}

function addNamedExport(
  { declaration, specifiers, source, exportKind }: TSESTree.ExportNamedDeclaration,
  links: ModuleLinks,
): void {
  const declared =
    declaration?.type === 'VariableDeclaration' ? declaration.declarations : declaration ? [declaration] : [];
  for (const name of declared.flatMap(({ id }) => boundNames(id))) links.exported.add(name);
  for (const specifier of specifiers) {
    const typeOnly = exportKind === 'type' || specifier.exportKind === 'type';
    const [path, target] = [[nameOf(specifier.exported)], [nameOf(specifier.local)]];
    links.exported.add(nameOf(specifier.exported));
    if (source) links.reExports.push({ path, module: source.value, target, typeOnly });
    else links.aliases.push({ path, target, typeOnly });
  }
}

export function findModuleLinks(program: TSESTree.Program): ModuleLinks {
  const links: ModuleLinks = { imports: new Map(), reExports: [], exported: new Set(['default']), aliases: [] };
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') {
      for (const specifier of node.specifiers) {
        const whole = specifier.type === 'ImportDefaultSpecifier' ? ['default'] : [];
        const target = specifier.type === 'ImportSpecifier' ? [nameOf(specifier.imported)] : whole;
        links.imports.set(specifier.local.name, { module: node.source.value, target });
      }
    } else if (node.type === 'VariableDeclaration') {
      for (const declarator of node.declarations) addRequire(declarator, links);
    } else if (node.type === 'ExportNamedDeclaration') {
      addNamedExport(node, links);
    } else if (node.type === 'ExportAllDeclaration') {
      links.reExports.push({
        path: node.exported ? [nameOf(node.exported)] : [],
        module: node.source.value,
        target: [],
        typeOnly: node.exportKind === 'type',
      });
    } else if (node.type === 'ExpressionStatement' && node.expression.type === 'AssignmentExpression') {
      const { path, exported } = assignedPath(node.expression.left);
      if (exported) addCommonJsExport(path, node.expression.right, links);
    }
  }
  return links;
}
