/** Globs compiled to regular expressions, as plain JSON, so that matching needs no glob library. */
export interface GlobSet {
  patterns: string[];
  /** `base` is the fixed start of every path that the glob can match. `folders` matches the folders above such a path. */
  include: { base: string; source: string; folders: string }[];
  exclude: string[];
}

/** `file` is relative, with forward slashes. */
export function matchesGlobs(globs: GlobSet, file: string | undefined): boolean {
  if (file === undefined) return false;
  return (
    globs.include.some(({ base, source }) => file.startsWith(base) && new RegExp(source, 's').test(file)) &&
    !isExcluded(globs, file)
  );
}

/** Whether a file somewhere under `folder` (`.` for the root) could match. */
export function mayMatchUnder(globs: GlobSet, folder: string | undefined): boolean {
  if (folder === undefined) return false;
  if (folder === '.') return globs.include.length > 0;
  return (
    globs.include.some(({ folders }) => new RegExp(folders, 's').test(folder)) &&
    !isExcluded(globs, `${folder}/any/file`)
  );
}

export const isExcluded = (globs: Pick<GlobSet, 'exclude'>, file: string): boolean =>
  globs.exclude.some((source) => new RegExp(source, 's').test(file));
