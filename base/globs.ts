interface Glob {
  /** The fixed start of every path that the glob can match. */
  base: string;
  source: string;
  /** Matches the folders above such a path. */
  folders: string;
  /** It matches all that is under `base`, so most paths need no regular expression. */
  isFolder?: true;
  /** It matches the files with one of these endings, in any folder. */
  endings?: string[];
}

/** Globs compiled to regular expressions, as plain JSON, so that matching needs no glob library. */
export interface GlobSet {
  patterns: string[];
  include: Glob[];
  exclude: string[];
  /** For each of `exclude`, a text that every matching path holds. */
  excludedHold?: string[];
}

// Compiling a regular expression costs a call more than all the matching does, so the usual globs do without.
function matchesGlob({ base, source, isFolder, endings }: Glob, file: string): boolean {
  if (!file.startsWith(base)) return false;
  const isPlain =
    !file.includes('/.') &&
    !file.includes('//') &&
    !file.startsWith('.') &&
    !file.startsWith('/') &&
    !file.endsWith('/');
  if (isPlain && isFolder && file[base.length] === '/') return true;
  if (isPlain && endings) return endings.some((ending) => file.endsWith(ending));
  return new RegExp(source, 's').test(file);
}

/** `file` is relative, with forward slashes. */
export function matchesGlobs(globs: GlobSet, file: string | undefined): boolean {
  if (file === undefined) return false;
  return globs.include.some((glob) => matchesGlob(glob, file)) && !isExcluded(globs, file);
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

export const isExcluded = (globs: Pick<GlobSet, 'exclude' | 'excludedHold'>, file: string): boolean =>
  globs.exclude.some(
    (source, index) => file.includes(globs.excludedHold?.[index] ?? '') && new RegExp(source, 's').test(file),
  );
