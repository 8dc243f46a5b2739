import { isSideFile, languageOf } from '../../catalog/functions/languages.js';
import { claimName } from '../../catalog/functions/outline.js';
import { outlineSource, readSource } from '../../catalog/functions/source-file.js';
import { matchesGlobs, type GlobSet } from '../../base/globs.js';
import { listFiles } from '../../base/list-files.lazy.js';
import { joinPath, parentFolder, realPath, relativeTo } from '../../base/paths.js';
import type { Policy } from '../../engine/policy/policy.js';
import { parseDryTarget } from '../../gates/preflight-sheet/parse.js';

/** No host is waiting for a command, so git may take its time. */
export const GIT_LIMIT_MS = 20_000;
const MAX_FILES_PARSED = 300;

/** Relative to the root, without what git ignores and without our own. */
export interface ProjectFiles {
  all: string[];
  guarded: string[];
}

export async function projectFiles(
  policy: Pick<Policy, 'root' | 'stateDir' | 'folder' | 'paths' | 'hubs'>,
): Promise<ProjectFiles> {
  const { root, stateDir, folder } = policy;
  const listed = await listFiles(root, { timeoutMs: GIT_LIMIT_MS });
  const isOurs = (file: string): boolean => [stateDir, folder].some((own) => relativeTo(own, joinPath(root, file)));
  const all = listed.filter((file) => !/(^|\/)node_modules(\/|$)/.test(file) && !isOurs(file)).sort();
  return { all, guarded: all.filter((file) => matchesGlobs(policy.paths, file) && !policy.hubs.includes(file)) };
}

const evenly = (files: string[], count: number): string[] =>
  files.filter((_, index) => index % Math.ceil(files.length / count) === 0);

/** At most `count` files from all over the list, no two of one folder and kind. */
export function sampleOf(files: string[], count: number): string[] {
  const kindOf = (file: string): string => `${parentFolder(`/${file}`)} ${/\.\w+$/.exec(file)?.[0]}`;
  return evenly([...new Map(files.toReversed().map((file) => [kindOf(file), file])).values()].reverse(), count);
}

/** Paths that the globs would match, for where no such file exists yet. */
export function imaginedFiles(globs: GlobSet): string[] {
  const filled = globs.patterns.map((pattern) =>
    pattern
      .trim()
      .replace(/^\.\/|\/$/g, '')
      .replace(/\{([^,}]*)[^}]*\}/g, '$1')
      .replace(/\*\*\//g, '')
      .replace(/\*+/g, 'new'),
  );
  return filled
    .map((path) => (/.\.\w+$/.test(path) ? path : path.replace(/(\/new|^new)?$/, '/new.ts').replace(/^\//, '')))
    .filter((file) => matchesGlobs(globs, file));
}

/** `file :: name` of some function that the project declares. */
export async function someFunction(
  { root }: Pick<Policy, 'root'>,
  { all, guarded }: ProjectFiles,
): Promise<string | undefined> {
  const sources = (files: string[]): string[] =>
    evenly(
      files.filter((file) => languageOf(file)),
      MAX_FILES_PARSED,
    );
  for (const file of new Set([...sources(guarded.filter((each) => !isSideFile(each))), ...sources(all)])) {
    const path = joinPath(root, file);
    if (realPath(path) !== path) continue;
    const { outline } = await outlineSource(path, readSource(path));
    const names = outline?.functions.map(claimName) ?? [];
    const name = names.find((each) => /^[\w$.]+$/.test(each) && parseDryTarget(`${file} :: ${each}`)?.file === file);
    if (name) return `${file} :: ${name}`;
  }
  return undefined;
}
