import { matchesGlobs, mayMatchUnder, type GlobSet } from './globs.js';
import { homeFolder, realPath, relativeTo } from './paths.js';

export interface Target {
  /** Links resolved. */
  path: string;
  /** As the agent spelled it. */
  named: string;
  recursive?: boolean;
}

/** `path` in the forms that this pattern may be speaking of. */
function spellings(pattern: string, root: string, path: string, recursive: boolean): string[] {
  const from = (folder: string): string | undefined =>
    relativeTo(folder, path) ?? (recursive && relativeTo(path, folder) !== undefined ? '.' : undefined);
  if (pattern.startsWith('~/')) {
    const inHome = from(homeFolder()) ?? from(realPath(homeFolder()));
    return inHome === undefined ? [] : [inHome === '.' ? '~' : `~/${inHome}`];
  }
  const [inProject, absolute] = [from(root), path.replace(/^\//, '') || '.'];
  if (pattern.startsWith('**')) return [relativeTo(root, path) ?? absolute];
  return [...(inProject === undefined ? [] : [inProject]), ...(/^(\/|[a-z]:)/i.test(pattern) ? [absolute] : [])];
}

/** Like `matchesGlobs`, but a glob that starts with `~/`, `/` or `**` also reaches outside the project. */
export function matchesWrite(globs: GlobSet, root: string, { path, named, recursive = false }: Target): boolean {
  const patterns = globs.patterns.map((pattern) => pattern.trim());
  const [includes, excludes] = [
    patterns.filter((pattern) => !pattern.startsWith('!')),
    patterns.filter((pattern) => pattern.startsWith('!')),
  ];
  const isIncluded = (each: string): boolean =>
    globs.include.some((glob, at) => {
      const single = { patterns: [], include: [glob], exclude: [] };
      return spellings(includes[at] ?? '', root, each, recursive).some(
        (file) => matchesGlobs(single, file) || (recursive && mayMatchUnder(single, file)),
      );
    });
  const isExcluded = (each: string): boolean =>
    globs.exclude.some((source, at) =>
      spellings(excludes[at]?.slice(1) ?? '', root, each, false).some((file) =>
        new RegExp(source, 's').test(recursive ? `${file}/any/file` : file),
      ),
    );
  // A link in an excluded folder opens no way into the project.
  const excluded = isExcluded(path) || (relativeTo(root, path) === undefined && isExcluded(named));
  return !excluded && (isIncluded(path) || (named !== path && isIncluded(named)));
}
