import type { TSESTree } from '@typescript-eslint/typescript-estree';
import type { Declared } from '../outline.js';
import { assignedPath } from './declarations.js';
import { boundNames, dottedName, type Node } from './tree.js';

type Found = Omit<Declared, 'exported'>;

const placed = (path: string[], { loc }: Node): Found => ({ path, line: loc.start.line, endLine: loc.end.line });

function declaredBy(node: Node | null, owner: string[]): Found[] {
  switch (node?.type) {
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
    case 'TSEnumDeclaration':
      return [placed([...owner, node.id?.name ?? 'default'], node)];
    case 'VariableDeclaration':
      if (node.kind !== 'const') return [];
      return node.declarations.flatMap((each) => boundNames(each.id).map((name) => placed([...owner, name], each)));
    case 'ExportNamedDeclaration':
      return declaredBy(node.declaration, owner);
    case 'ExportDefaultDeclaration':
      if (/Declaration$|^TSDeclare/.test(node.declaration.type)) return declaredBy(node.declaration, owner);
      return dottedName(node.declaration) ? [] : [placed(['default'], node)];
    case 'TSModuleDeclaration':
      return node.body?.body.flatMap((inner) => declaredBy(inner, [...owner, ...(dottedName(node.id) ?? [])])) ?? [];
    case 'ExpressionStatement': {
      if (node.expression.type !== 'AssignmentExpression') return [];
      const { path, exported } = assignedPath(node.expression.left);
      return exported && path.length === 1 ? [placed(path, node)] : [];
    }
    default:
      return [];
  }
}

/** The classes, types and constants at the top of a file or of its namespaces. */
export const findSymbols = (program: TSESTree.Program): Found[] => program.body.flatMap((node) => declaredBy(node, []));
