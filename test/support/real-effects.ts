import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

// For the tests that hold the analysis of a command against what a real shell does with it.

export function filesUnder(root) {
  const paths = readdirSync(root, { recursive: true }).map((name) => join(root, name));
  return new Map(paths.filter((path) => statSync(path).isFile()).map((path) => [path, readFileSync(path, 'utf8')]));
}

export const changedBetween = (before, after) =>
  [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));

export const covers = (write, path) =>
  resolve(write.path) === path || (write.recursive && path.startsWith(`${resolve(write.path)}/`));
