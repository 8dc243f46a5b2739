import picomatch from 'picomatch';
import type { GlobSet } from './globs.js';

// picomatch backtracks exponentially in the stars of one segment.
const MAX_STARS_PER_SEGMENT = 4;

/** Reads a glob as people type it: `./src/**`, `src\ui\**`, `src/`. Parentheses are folder names, as in `app/(auth)`. */
export function cleanGlob(pattern: string): string {
  return pattern
    .trim()
    .replace(/\\(?![()[\]])/g, '/')
    .replace(/^\.?\//, '')
    .replace(/\/$/, '/**')
    .replace(/(?<![\\@+!?])\(([^()|]*)\)/g, '\\($1\\)');
}

/** What is wrong with a glob, if anything. */
export function globProblem(pattern: string): string | undefined {
  const glob = cleanGlob(pattern.trim().replace(/^!/, ''));
  if (glob === '') return 'a glob is empty';
  const stars = Math.max(...glob.split(/[/,]/).map((segment) => segment.match(/\*+/g)?.length ?? 0));
  return stars > MAX_STARS_PER_SEGMENT
    ? `"${pattern}" has more than ${MAX_STARS_PER_SEGMENT} stars in one segment`
    : undefined;
}

/** Brackets and quotes may hold slashes, and a bar parts the whole glob in two. */
const outsideBrackets = (glob: string): string => (/[|"]/.test(glob) ? '' : glob.replace(/[{[(].*([}\])]|$)/s, '*'));

/** The longest piece of a name that every matching path holds. */
const textIn = (glob: string): string =>
  (glob.includes('\\') ? [] : (outsideBrackets(glob).match(/\.?[\w-][\w.-]*/g) ?? [])).reduce(
    (a, b) => (b.length > a.length ? b : a),
    '',
  );

/** The whole file and folder names that every path holds which the pattern matches. It may miss some. */
export function namesIn(pattern: string): string[] {
  return outsideBrackets(cleanGlob(pattern))
    .split('/')
    .filter((name) => /^(?!\.+$)[\p{L}\p{N}_@. -]+$/u.test(name));
}

const sourceOf = (glob: string): string => picomatch.makeRe(glob, { dot: true, windows: false }).source;

function foldersSource(glob: string): string {
  const segments = glob.split(/\/(?![^{]*\})/);
  // From a `**`, or braces that span segments, any folder may hold a match.
  const open = segments.findIndex((segment) => /\*\*|\//.test(segment));
  const folders = open < 0 ? segments.slice(0, -1) : [...segments.slice(0, open), '**'];
  return folders.map((_, index) => sourceOf(folders.slice(0, index + 1).join('/') || '/')).join('|') || '$^';
}

function compileGlob(glob: string): GlobSet['include'][number] {
  const base = /^[^*?[{(\\@+!]*/.exec(glob)?.[0] ?? '';
  // A bare name covers what is under it, as in .gitignore.
  const whole = base === glob ? `${glob}/**` : glob;
  const compiled = { base: base.replace(/\/$/, ''), source: sourceOf(whole), folders: foldersSource(whole) };
  if (/^([\w-]+\/)+\*\*$/.test(whole)) return { ...compiled, isFolder: true };
  const [, one, several] = /^\*\*\/\*\.(?:(\w+)|\{(\w+(?:,\w+)+)\})$/.exec(whole) ?? [];
  const endings = (one ?? several)?.split(',').map((extension) => `.${extension}`);
  return endings ? { ...compiled, endings } : compiled;
}

/** Patterns must have passed `globProblem`. */
export function compileGlobs(patterns: string[]): GlobSet {
  const globs: GlobSet = { patterns, include: [], exclude: [] };
  for (const pattern of patterns.map((text) => text.trim())) {
    if (pattern.startsWith('!')) {
      const glob = cleanGlob(pattern.slice(1));
      globs.exclude.push(compileGlob(glob).source);
      (globs.excludedHold ??= []).push(textIn(glob));
    } else globs.include.push(compileGlob(cleanGlob(pattern)));
  }
  return globs;
}
