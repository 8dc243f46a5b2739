import { baseName, joinPath, statOf } from '../../base/paths.js';
import { parseOptions, type Options } from './options.js';
import { listed } from './tables.js';
import { KIB, MIB, readText } from '../../base/text.js';
import { expandBraces } from '../bash/braces.js';
import { patternTest, walkTree } from '../globs.js';
import { inputOf, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { altered } from '../streams.js';
import { HOLE, isKnown, OPAQUE, type Outcome } from '../values.js';

const VALUED =
  '-e --regexp -f --file -m --max-count -A -B -C --context --include --exclude --exclude-dir -g --glob -t --type -d';
const MAX_FILE_BYTES = 256 * KIB;
const MAX_SEARCHED_BYTES = 8 * MIB;

/** The files under `paths` that `keep` accepts. A hole stands for those that a quick look didn't reach. */
export function searchFiles(scope: Scope, paths: string[], keep: (file: string) => boolean = () => true): string[] {
  return (paths.length > 0 ? paths : ['.']).flatMap((start) => {
    if (!isKnown(scope.path(start))) return [start];
    if (scope.kindOf(start) !== 'folder') return [start].filter(keep);
    const tree = walkTree(scope, start, 'file');
    return [...tree.paths.filter(keep), ...(tree.complete ? [] : [joinPath(start, HOLE)])];
  });
}

/** Text that every match must hold. The pattern itself isn't run: dialects differ, and it could take any time. */
export function requiredTexts(pattern: string, options: Options): string[] {
  if (options.has('-F --fixed-strings')) return [pattern];
  if (/[()]/.test(pattern) && pattern.includes('|')) return [''];
  const longestRun = (branch: string): string =>
    branch
      .replace(/\[.*\]|\(.*\)|\{.*\}/g, '*')
      .split(/(?:\\?.)?\\?[*?]|\\.|[^\w /:'"=,@<>-]/)
      .reduce((best, run) => (run.length > best.length ? run : best));
  return pattern.split(/\\?\|/).map(longestRun);
}

function matchingFiles(
  { program, scope }: Invocation,
  options: Options,
  patterns: string[],
  paths: string[],
): string[] {
  const tests = (globs: string[]): ((name: string) => boolean)[] =>
    globs.flatMap((glob) => expandBraces(baseName(glob))).map((glob) => patternTest(glob));
  const globs = [...options.values('--include -g --glob'), ...options.values('-t --type').map((type) => `*.${type}*`)];
  const included = tests(globs.filter((glob) => glob[0] !== '!'));
  const excluded = tests([
    ...options.values('--exclude --exclude-dir'),
    ...globs.filter((glob) => glob[0] === '!').map((glob) => glob.slice(1).replace(/\/\**$/, '')),
  ]);
  const anyText = options.has('-v -L -f --files') || !patterns.every(isKnown);
  const texts = anyText
    ? ['']
    : patterns.flatMap((pattern) => requiredTexts(pattern, options)).map((text) => text.toLowerCase());
  let searched = 0;
  const found = searchFiles(scope, paths, (file) => {
    const named = paths.includes(file);
    if (!named && program === 'rg' && !options.has('--hidden') && /\/\.[^./]/.test(file)) return false;
    if (file.split('/').some((name) => excluded.some((test) => test(name)))) return false;
    if (included.length > 0 && !included.some((test) => test(baseName(file)))) return false;
    const path = scope.path(file);
    if (texts.includes('') || scope.effects.written(path)) return true;
    searched += Math.min(statOf(path)?.size ?? 0, MAX_FILE_BYTES);
    if (searched > MAX_SEARCHED_BYTES) return false;
    const { text, problem } = readText(path, MAX_FILE_BYTES);
    const lowered = text?.toLowerCase();
    return problem === 'too-large' || texts.some((required) => lowered?.includes(required));
  });
  return searched > MAX_SEARCHED_BYTES ? [...found, ...paths.map((path) => joinPath(path, HOLE)), HOLE] : found;
}

/** `find ... | grep -v test`. A name is dropped only where the pattern plainly says so. */
function filterNames(names: string[], patterns: string[], options: Options): string[] {
  if (!patterns.every(isKnown)) return names;
  const inverted = options.has('-v');
  const plain = patterns
    .flatMap((pattern) => pattern.replaceAll('\\.', '.').split(/\\?\|/))
    .filter((text) => /^[\w./-]+$/.test(text));
  const texts = inverted ? plain : patterns.flatMap((pattern) => requiredTexts(pattern, options));
  return names.filter((name) => !isKnown(name) || texts.some((text) => name.includes(text)) !== inverted);
}

function grep(call: Invocation): Outcome {
  const options = parseOptions(call.args, VALUED);
  const paths = [...options.operands];
  const patterns = options.has('-e --regexp -f --file --files') ? options.values('-e --regexp') : paths.splice(0, 1);
  if (options.has('-l -L --files-with-matches --files --name-only'))
    return { output: [() => matchingFiles(call, options, patterns, paths)] };
  const [names] = call.stdin;
  if (
    paths.length === 0 &&
    typeof names === 'function' &&
    options.flags.every(({ name }) => listed('-v -E -F -e -z', name))
  ) {
    return { output: [() => filterNames(names(), patterns, options)] };
  }
  // `grep -n "" file` is a way to print a file with its line numbers.
  const everyLine =
    patterns.some((pattern) => /^(\^|\$|\.\*)?$/.test(pattern)) &&
    options.flags.every(({ name }) => /^-[nHhe]$|^--line-number$/.test(name));
  return { output: everyLine ? altered(inputOf(call, paths)) : OPAQUE };
}

export const SEARCHERS: Programs = { 'grep egrep fgrep rg ag': grep };
