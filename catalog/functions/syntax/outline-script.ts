import { shortSignature, startsWith, type DeclaredFunction, type Outline } from '../outline.js';
import { findDeclarations, type Declaration } from './declarations.js';
import { findModuleLinks } from './module-links.js';
import { findSymbols } from './symbols.js';
import { isFunction, parseTree, type Node } from './tree.js';

function signatureOf(node: Node, text: string): string {
  const source = (part: Node | undefined): string => (part ? text.slice(...part.range) : '');
  const signature = isFunction(node)
    ? `${source(node.typeParameters)}(${node.params.map(source).join(', ')})${source(node.returnType)}`
    : `= ${source(node)}`;
  return shortSignature(signature);
}

/** Throws on a syntax error. */
export function outlineScript(file: string, text: string, focus?: string[]): Outline {
  const program = parseTree(file, text, focus);
  const { functions, aliases, others } = findDeclarations(program);
  const { imports, reExports, exported, aliases: exportAliases } = findModuleLinks(program);
  const isExported = (path: string[]): boolean => exported.has(path[0] ?? '');

  const topLevel = new Map<string | undefined, Declaration[]>();
  const addTopLevel = (found: Declaration): unknown =>
    topLevel.get(found.path[0])?.push(found) ?? topLevel.set(found.path[0], [found]);
  functions.filter(({ nested }) => !nested).forEach(addTopLevel);

  const symbols = new Map(
    findSymbols(program)
      .filter(({ path }) => !imports.has(path.join('.')))
      .map((found) => [found.path.join('.'), found]),
  );

  for (const { path, target, typeOnly } of [...aliases, ...exportAliases]) {
    const origin = imports.get(target[0] ?? '');
    if (origin && isExported(path))
      reExports.push({ path, module: origin.module, target: [...origin.target, ...target.slice(1)], typeOnly });
    if (startsWith(path, target)) continue;
    const symbol = path.length === 1 && symbols.get(target.join('.'));
    if (symbol) symbols.set(path.join('.'), { ...symbol, path });
    if (typeOnly) continue;
    for (const original of topLevel.get(target[0])?.filter((found) => startsWith(found.path, target)) ?? []) {
      const renamed = { ...original, path: [...path, ...original.path.slice(target.length)] };
      functions.push(renamed);
      // A second name for one function may be renamed again. Copying whole objects again could double them at each step.
      if (original.path.length === target.length) addTopLevel(renamed);
    }
  }
  for (const name of imports.keys()) others.set(name, 'import');

  const describe = ({ path, line, endLine, node, nested }: Declaration): DeclaredFunction => ({
    path,
    line,
    endLine,
    signature: signatureOf(node, text),
    exported: !nested && isExported(path),
  });
  return {
    functions: functions.map(describe),
    symbols: [...symbols.values()].map((found) => ({ ...found, exported: isExported(found.path) })),
    others,
    imports,
    reExports,
  };
}
