import { baseName, relativeTo, resolvePath } from '../../base/paths.js';
import type { Workspace } from '../../catalog/workspaces.lazy.js';
import { patternTest } from '../globs.js';
import type { Scope } from '../scope.js';
import { HOLE, isKnown, OPAQUE, type Outcome } from '../values.js';
import type { Options } from './options.js';

// A selector is written as pnpm's filters are, which covers the names and paths that npm, Yarn and Lerna take.

const ALL = '*';
const DEPENDENCY_KEYS = ['dependencies', 'devDependencies', 'optionalDependencies'];

/** The selectors of a command that runs in every package unless options include or exclude some. */
export function picked(options: Options, includes: string, excludes: string): string[] {
  const included = options.values(includes);
  return [...(included.length > 0 ? included : [ALL]), ...options.values(excludes).map((name) => `!${name}`)];
}

/** Undefined if the command runs where it is. */
export function selectorsIn(options: Options, program: string): string[] | undefined {
  const named = options.values(`-F --filter --filter-prod --workspace${program === 'npm' ? ' -w' : ''}`);
  if (named.length > 0) return named;
  return options.has('-r --recursive --workspaces --ws') ? [ALL] : undefined;
}

const dependsOn = ({ manifest }: Workspace, other: Workspace): boolean =>
  DEPENDENCY_KEYS.some((key) => Object.hasOwn(Object(manifest[key]), String(other.manifest.name)));

function reachedFrom(
  start: Workspace[],
  all: Workspace[],
  leads: (from: Workspace, to: Workspace) => boolean,
): Workspace[] {
  const reached = new Set(start);
  for (const from of reached) for (const to of all) if (leads(from, to)) reached.add(to);
  return [...reached];
}

function matching(selector: string, all: Workspace[], cwd: string): Workspace[] {
  // `[ref]` picks the packages that changed, which may be any of them.
  const [, dependents, pattern = '', dependencies] = /^(\.\.\.\^?)?(.*?)(?:\[.*\])?(\^?\.\.\.)?$/s.exec(selector) ?? [];
  const isName = patternTest(pattern || ALL);
  const path = resolvePath(cwd, pattern.replace(/^\{(.*)\}$/, '$1'));
  const isPath = patternTest(path);
  const byName = (name: (full: string) => string): Workspace[] =>
    all.filter(({ manifest }) => isName(name(String(manifest.name))));
  const found =
    [byName(String), byName(baseName)].find((some) => some.length > 0) ??
    all.filter(({ folder }) => isPath(folder) || relativeTo(path, folder));
  const related = [
    ...(dependencies ? reachedFrom(found, all, dependsOn) : found),
    ...(dependents ? reachedFrom(found, all, (from, to) => dependsOn(to, from)) : []),
  ];
  return `${dependents}${dependencies}`.includes('^') ? related.filter((each) => !found.includes(each)) : related;
}

function foldersOf({ effects, cwd }: Scope, selectors: string[]): string[] {
  effects.needsPackages = true;
  const all = isKnown(cwd + selectors.join('')) ? (effects.survey.packagesAround?.(cwd) ?? []) : [];
  const included = selectors.filter((selector) => selector[0] !== '!');
  const excluded = selectors.flatMap((selector) => (selector[0] === '!' ? matching(selector.slice(1), all, cwd) : []));
  const chosen = included.length > 0 ? included.flatMap((selector) => matching(selector, all, cwd)) : all;
  return [...new Set(chosen)].filter((each) => !excluded.includes(each)).map(({ folder }) => folder);
}

/** Runs a command in each package that the selectors pick. If none is found, its folder is unknown. */
export function inPackages(
  scope: Scope,
  selectors: string[] | undefined,
  run: (scope: Scope) => Outcome | void,
): Outcome | void {
  if (!selectors) return run(scope);
  const folders = foldersOf(scope, selectors);
  return {
    output: (folders.length > 0 ? folders : [HOLE]).flatMap((cwd) => run(scope.fork({ cwd }))?.output ?? OPAQUE),
  };
}
