import { joinPath } from '../base/paths.js';
import type { Scope } from './scope.js';
import { escapeRegex, HOLE, isKnown } from './values.js';

// In a pattern, a backslash marks a character that was quoted.

const MAX_STARS = 5;
const CLASSES: Record<string, string> = {
  digit: '0-9',
  alpha: 'a-zA-Z',
  alnum: 'a-zA-Z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
};

/** Most words have none of these characters, and each regular expression that isn't used saves compiling it. */
export const mayBePattern = (text: string): boolean => ['\\', '*', '?', '['].some((mark) => text.includes(mark));

export const quotePattern = (text: string): string => (mayBePattern(text) ? text.replace(/[\\*?[]/g, '\\$&') : text);
export const unquotePattern = (pattern: string): string =>
  pattern.includes('\\') ? pattern.replace(/\\(.)/gs, '$1') : pattern;
const hasWildcard = (pattern: string): boolean =>
  mayBePattern(pattern) && /[*?]|\[.+\]/.test(pattern.replace(/\\./gs, ''));

/** The source of a regular expression for a shell pattern. */
export function patternSource(pattern: string): string {
  let stars = 0;
  let source = '';
  for (const [token, negated, members] of pattern.matchAll(/\\.|\*+|\[([!^]?)((?:\[:\w+:\]|[^\]\\]){1,80})\]|./gs)) {
    // More stars could make matching take minutes, so the rest is taken to match.
    if (token[0] === '*' && ++stars === MAX_STARS) return `${source}.*`;
    if (members) {
      const set = members
        .replace(/(.)-(.)/g, (range, low, high) => (low > high ? '' : range))
        .replace(/\[:(\w+):\]/g, (_, name) => CLASSES[name] ?? '');
      source += `[${negated ? '^' : ''}${set.replace(/-(?=.-)/g, '\\-')}]`;
    } else source += token[0] === '*' ? '.*' : token === '?' ? '.' : escapeRegex(token.at(-1) ?? '');
  }
  return source;
}

/** Undefined for text that is no valid expression. */
export function tryRegex(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

export function patternTest(pattern: string, flags: string = ''): (name: string) => boolean {
  const regex = tryRegex(`^${patternSource(pattern)}$`, `s${flags}`);
  return (name) => regex?.test(name) ?? false;
}

/** The paths that match, or as in bash the pattern itself if none does. */
export function expandGlob(scope: Scope, pattern: string): string[] {
  const literal = unquotePattern(pattern);
  if (!hasWildcard(pattern) || !isKnown(scope.path(literal))) return [literal];
  if (scope.effects.survey.inOutline)
    return [unquotePattern(pattern.replace(/\\.|(\*+|\?|\[.+?\])/gs, (text, wild) => (wild ? HOLE : text)))];
  const segments = pattern.split('/');
  let found = [''];
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? '/' : '';
    if (!hasWildcard(segment)) {
      found = found.map((folder) => folder + unquotePattern(segment) + slash);
      continue;
    }
    const matches = patternTest(segment);
    const entries = (folder: string): string[] => {
      const names = scope.effects.list(scope.path(folder || '.'));
      scope.effects.step(1 + (names.length >> 2));
      return names
        .filter((name) => (name[0] !== '.' || segment[0] === '.') && matches(name))
        .map((name) => folder + name + slash);
    };
    // zsh, and bash with globstar, let `**/` stand for any depth.
    const anyDepth = (folder: string): string[] => [
      folder,
      ...walkTree(scope, folder || '.', 'folder').paths.map((path) => `${path.replace(/^\.\//, '')}/`),
    ];
    found = found.flatMap(segment === '**' && slash ? anyDepth : entries);
  }
  found = found.filter((path) => scope.kindOf(path));
  return found.length > 0 ? found : [literal];
}

const MAX_WALKED = 3000;

/** Paths under `start`, nearest first, as far as a quick look goes. It doesn't enter `.git` or `node_modules`. */
export function walkTree(
  scope: Scope,
  start: string,
  only?: 'file' | 'folder',
  maxDepth: number = Infinity,
): { paths: string[]; complete: boolean } {
  const paths: string[] = [];
  if (scope.effects.survey.inOutline) return { paths, complete: false };
  const queue = [{ folder: start, depth: 1 }];
  let seen = 0;
  for (const { folder, depth } of queue) {
    for (const name of depth > maxDepth ? [] : scope.effects.list(scope.path(folder))) {
      if (++seen > MAX_WALKED) return { paths, complete: false };
      scope.effects.step();
      const path = joinPath(folder, name);
      const kind = scope.kindOf(path);
      if (!only || kind === only) paths.push(path);
      if (kind === 'folder' && name !== '.git' && name !== 'node_modules')
        queue.push({ folder: path, depth: depth + 1 });
    }
  }
  return { paths, complete: true };
}
