import { cleanGlob, compileGlobs, globProblem, namesIn } from '../../base/compile-globs.js';
import { clip } from '../../base/text.js';
import { depthOf, FOLDER_WEIGHT, type Rule, type RuleGlob } from './rule.js';

const MAX_GLOB_LENGTH = 1000;

/** As in .gitignore, a glob without a slash matches in any folder, and a bare name covers what is under it. */
function inAnyFolder(pattern: string): string[] {
  if (/[/\\]/.test(pattern)) return [pattern];
  const [not, glob] = pattern.startsWith('!') ? ['!', pattern.slice(1)] : ['', pattern];
  return [`${not}**/${glob}`, ...(/[*?{[]/.test(glob) ? [] : [`${not}**/${glob}/**`])];
}

/** Targets have no `.` or `..` segments. Without picomatch's guards against them, the index is half the size. */
const shortened = (source: string): string =>
  source.replaceAll(String.raw`(?!(?:^|\/)\.{1,2}(?:\/|$))`, '').replaceAll(String.raw`(?!\.{1,2}(?:\/|$))`, '');

/** A glob is more specific the more whole names it spells out, and then the more it spells of the file's name. */
function weightOf(glob: string, folder: string): number {
  const segments = glob.replace(/\{([^,{}]*)[^{}]*\}/g, '$1').split('/');
  // A glob that starts with its own package's folder is relative to the root.
  const above = glob.startsWith(folder) ? 0 : depthOf(folder);
  const names = segments.filter((segment) => !/[*?]/.test(segment)).length;
  const spelled = segments.at(-1)?.replace(/[*?]/g, '').length ?? 0;
  // Only `**` is about everything.
  const least = /^(\*\*\/)*\*\*(\/\*)?$/.test(glob) ? 0 : 1;
  return Math.max(least, (above + names) * FOLDER_WEIGHT + spelled);
}

function ruleGlobs(pattern: string, folder: string): RuleGlob[] {
  const glob = cleanGlob(pattern).replace(/\\(.)/g, '$1');
  const pieces = glob.includes('|') ? [] : (glob.replace(/[{[(].*[}\])]/s, '*').match(/[\w-]+/g) ?? []);
  const weight = weightOf(glob, folder);
  return compileGlobs([pattern]).include.map(({ source }) => ({
    pieces,
    names: namesIn(pattern),
    source: shortened(source),
    weight,
  }));
}

function problemOf(pattern: string): string | undefined {
  const isUnmatched = (open: string, close: string): boolean =>
    pattern.split(open).length !== pattern.split(close).length;
  if (isUnmatched('{', '}')) return `"${clip(pattern)}" has an unmatched brace`;
  if (isUnmatched('[', ']')) return `"${clip(pattern)}" has an unmatched bracket`;
  return pattern.length > MAX_GLOB_LENGTH ? `"${clip(pattern)}" is too long` : globProblem(pattern);
}

/** `folder` is where the globs start from. `problem` is that of the first glob that had to be left out. */
export function compileScope(
  written: string[],
  folder: string,
): Pick<Rule, 'include' | 'exclude'> & { problem?: string } {
  const patterns = written.filter((pattern) => !problemOf(pattern)).flatMap(inAnyFolder);
  const include = patterns.filter((each) => !each.startsWith('!')).flatMap((each) => ruleGlobs(each, folder));
  const { exclude } = compileGlobs(patterns.filter((pattern) => pattern.startsWith('!')));
  return {
    include: include.length > 0 ? include : undefined,
    exclude: exclude.length > 0 ? exclude : undefined,
    problem: written.map(problemOf).find(Boolean),
  };
}
