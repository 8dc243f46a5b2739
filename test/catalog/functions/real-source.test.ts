import { readFileSync } from 'node:fs';
import { globbySync } from 'globby';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { checkDryClaim } from '../../../catalog/functions/dry-claim.lazy.js';
import { lineNames } from '../../../catalog/functions/line-names.js';
import { endsWith, nameParts } from '../../../catalog/functions/outline.js';
import { outlineScript } from '../../../catalog/functions/parser.lazy.js';
import { PACKAGE_ROOT } from '../../support/files.js';

const root = `${PACKAGE_ROOT}/node_modules/zod/src`;
const files = globbySync('**/*.ts', { cwd: root, ignore: ['**/tests/**'] }).sort();

/** The oracle reads TypeScript's own tree, and shares no code with the product. */
function namesIn(file) {
  const text = readFileSync(`${root}/${file}`, 'utf8');
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
  const [functions, uses, values, passedOn] = [[], new Set(), new Set(), new Set()];
  const isFunction = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node));
  (function visit(node) {
    const name = node.name && !ts.isComputedPropertyName(node.name) ? node.name.text : undefined;
    const holdsOne =
      (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) &&
      isFunction(node.initializer);
    if (name && (holdsOne || (ts.isFunctionLike(node) && node.body))) {
      const line = text.split('\n')[source.getLineAndCharacterOfPosition(node.name.getStart()).line];
      functions.push({
        name,
        line,
        qualified: ts.isClassDeclaration(node.parent) ? `${node.parent.name.text}.${name}` : name,
      });
    }
    if (ts.isExportSpecifier(node)) passedOn.add(name);
    else if (
      ts.isImportSpecifier(node) ||
      ts.isNamespaceImport(node) ||
      ts.isImportClause(node) ||
      ts.isTypeAliasDeclaration(node) ||
      ts.isInterfaceDeclaration(node)
    )
      uses.add(name);
    else if (ts.isPropertyAccessExpression(node) ? node.parent.left === node : node.body || !ts.isTypeElement(node))
      values.add(name);
    ts.forEachChild(node, visit);
  })(source);
  const commentWords = [...text.matchAll(/^\s*(?:\/\/|\/?\*).*/gm)].flatMap(
    ([comment]) => comment.match(/[A-Za-z_]\w+/g) ?? [],
  );
  const others = [...new Set([...uses, ...commentWords])].filter(
    (name) => name && !values.has(name) && !passedOn.has(name) && !['default', 'constructor'].includes(name),
  );
  return { file, text, functions, others };
}

describe("zod's shipped source", () => {
  const sources = files.map(namesIn);
  const outlines = new Map(sources.map(({ file, text }) => [file, outlineScript(file, text)]));
  const declares = (file, name) => outlines.get(file).functions.some(({ path }) => endsWith(path, nameParts(name)));
  const claims = (pick) => sources.flatMap((source) => pick(source).map((name) => [source.file, name]));
  const declared = claims(({ functions }) =>
    functions.flatMap(({ name, qualified }) => [...new Set([name, qualified])]),
  );
  const undeclared = claims(({ others }) => others);

  test('every declared function is accepted', () => {
    expect(declared.length).toBeGreaterThan(1000);
    expect(declared.filter(([file, name]) => !declares(file, name))).toEqual([]);
  });

  test('imports, types and the words of comments are refused', () => {
    expect(undeclared.length).toBeGreaterThan(1000);
    expect(undeclared.filter(([file, name]) => declares(file, name))).toEqual([]);
  });

  // Each claim parses its file anew, so a spread of them stands for all.
  test('whole claims agree, through its barrels too', async () => {
    const holds = async ([file, name], ms) =>
      (await checkDryClaim({ root, stateDir: `${root}/.state`, file, name, timeLeft: () => ms })).holds;
    const spread = (all) => all.filter((_, index) => index % Math.ceil(all.length / 10) === 0);
    for (const claim of [...spread(declared), ['index.ts', 'z.string'], ['v4/core/index.ts', 'util.clone']])
      expect(await holds(claim, 60_000), claim.join()).toBe(true);
    for (const claim of spread(undeclared)) expect(await holds(claim, 0), claim.join()).toBe(false);
  });

  test('the line of every function marks its file as worth parsing', () => {
    const missed = sources
      .flatMap(({ functions }) => functions)
      .filter(({ name, line }) => !lineNames(line).some((found) => found.name === name));
    expect(missed).toEqual([]);
  });
});
