import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globbySync } from 'globby';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { builtInGates } from '../gates/index.js';
import { HOST_NAMES } from '../hosts/index.js';

/** Each source file with the files that it imports, be it for a type or on need. */
function importGraph() {
  const files = globbySync('{api,base,catalog,cli,engine,gates,hosts,shell,state}/**/*.ts');
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(file, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(file), fileName.replace(/\.js$/, '.ts')));
  return new Map(files.sort().map((file) => [file, importsOf(file)]));
}

function circlesIn(graph) {
  const circles = [];
  const seen = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' -> '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of new Set(graph.get(file))) visit(imported, [...trail, file]);
  };
  for (const file of graph.keys()) visit(file, []);
  return circles;
}

test('a circle is found, and two ways to one file are none', () => {
  const graph = new Map(Object.entries({ a: ['b', 'c'], b: ['c'], c: ['d'], d: ['e'], e: ['c'] }));
  expect(circlesIn(graph)).toEqual(['c -> d -> e -> c']);
});

test('no source file imports itself by way of others', () => {
  const graph = importGraph();
  expect(graph.get('catalog/rules/index-loader.ts')).toContain('catalog/rules/rule-indexer.lazy.ts');
  expect(circlesIn(graph)).toEqual([]);
});

test('the engine names no gate and no host', () => {
  // Some ids are also plain words, which count only as a quoted name.
  const ids = Object.keys(builtInGates).map((id) => (id.includes('-') ? id : `['"\`]${id}['"\`]`));
  const name = new RegExp([...ids, ...HOST_NAMES].join('|'), 'i');
  const files = globbySync('engine/**/*.ts');
  expect(files.length).toBeGreaterThan(20);
  expect(
    files.flatMap((file) => name.exec(readFileSync(file, 'utf8'))?.map((found) => `${file}: ${found}`) ?? []),
  ).toEqual([]);
});
