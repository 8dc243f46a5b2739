import { baseName, parentFolder } from '../../base/paths.js';
import { patternTest, walkTree } from '../globs.js';
import { inFolder, type Invocation } from '../invocation.js';
import type { Scope } from '../scope.js';
import { doubted } from '../streams.js';
import { HOLE, isKnown, OPAQUE, type Outcome } from '../values.js';
import { parseOptions, type Options } from './options.js';
import { requiredTexts } from './search.js';
import { listed } from './tables.js';

const VALUED =
  '-e --extension -t --type -E --exclude -d --max-depth --min-depth --exact-depth -S --size -o --owner -c --color -j --threads ' +
  '--changed-within --changed-before --newer --older --max-results --search-path --base-directory --ignore-file --and';
const PLACEHOLDER = /\{(|\/|\/\/|\.|\/\.)\}/g;

const withoutExtension = (path: string): string => path.replace(/(?<=[^/])\.[^./]*$/, '');

/** What stands between the braces of a placeholder, and the part of a path that it takes. */
const PARTS: Record<string, (path: string) => string> = {
  '/': baseName,
  '//': (path) => (path.includes('/') ? parentFolder(path) : '.'),
  '.': withoutExtension,
  '/.': (path) => withoutExtension(baseName(path)),
};

/** A regular expression that a glob can say too. Any other could take any time, so it isn't run. */
const PLAIN_PATTERN = /^\^?(?:[\w-]|\\\.|\.\*?)*\$?$/;
const GLOB_SIGNS: Record<string, string> = { '\\.': '.', '.*': '*', '.': '?' };

const asGlob = (pattern: string): string =>
  `*${pattern}*`.replace(/^\*\^|\$\*$|\\\.|\.\*(?!$)|\./g, (sign) => GLOB_SIGNS[sign] ?? '');

function nameTest(pattern: string, options: Options): (name: string) => boolean {
  if (!isKnown(pattern) || options.has('-p --full-path')) return () => true;
  if (options.has('-g --glob')) return patternTest(pattern, 'i');
  if (PLAIN_PATTERN.test(pattern) && !options.has('-F --fixed-strings')) return patternTest(asGlob(pattern), 'i');
  const texts = requiredTexts(pattern.toLowerCase(), options);
  return (name) => texts.some((text) => name.toLowerCase().includes(text));
}

/** The paths that may match. A hole stands for those that a quick look didn't reach. */
function matches(scope: Scope, options: Options): string[] {
  const [pattern = '', ...named] = options.operands;
  const starts = [...named, ...options.values('--search-path')];
  const extensions = options.values('-e --extension').map((extension) => `.${extension.replace(/^\./, '')}`);
  const kinds = options.values('-t --type').map((type) => (type[0] === 'd' ? 'folder' : 'file'));
  const excluded = options.values('-E --exclude').map((glob) => patternTest(glob.replace(/\/\**$/, '')));
  const showsHidden = options.has('-H --hidden -u --unrestricted');
  const isSkipped = (name: string): boolean => (name[0] === '.' && !showsHidden) || excluded.some((test) => test(name));
  const hasName = nameTest(pattern, options);
  return (starts.length > 0 ? starts : ['.']).flatMap((start) => {
    const depth = Number(options.value('-d --max-depth --exact-depth') ?? Infinity);
    const tree = isKnown(scope.path(start)) ? walkTree(scope, start, undefined, depth) : { paths: [], complete: false };
    const found = tree.paths.filter(
      (path) =>
        hasName(baseName(path)) &&
        !path.slice(start.length).split('/').some(isSkipped) &&
        (extensions.length === 0 || extensions.some((extension) => path.endsWith(extension))) &&
        (kinds.length === 0 || kinds.some((kind) => kind === scope.kindOf(path))),
    );
    return tree.complete ? found : [...found, `${start}/${HOLE}/${HOLE}${extensions[0] ?? ''}`];
  });
}

export function fd(call: Invocation): Outcome {
  const at = call.args.findIndex((arg) => listed('-x -X --exec --exec-batch', arg));
  const end = at < 0 ? -1 : call.args.indexOf(';', at);
  const own = at < 0 ? call.args : [...call.args.slice(0, at), ...(end < 0 ? [] : call.args.slice(end + 1))];
  const options = parseOptions(own, VALUED);
  const scope = inFolder(call.scope, options.value('--base-directory'));
  let found: string[] | undefined;
  const list = (): string[] => (found ??= matches(scope, options));
  if (at < 0) return { output: [list] };

  const words = call.args.slice(at + 1, end < 0 ? undefined : end);
  if (!words.some((word) => word.match(PLACEHOLDER))) words.push('{}');
  // With no match today, the command is still judged.
  const paths = list().length > 0 ? list() : [HOLE];
  const batches = listed('-x --exec', call.args[at] ?? '') ? paths.map((path) => [path]) : [paths];
  const filled = (word: string, path: string): string =>
    word.replace(PLACEHOLDER, (_, part: string) => PARTS[part]?.(path) ?? path);
  const output = batches.flatMap((batch) => {
    const command = words.flatMap((word) => (word.match(PLACEHOLDER) ? batch.map((path) => filled(word, path)) : word));
    return call.run(command, scope.fork(), OPAQUE).output;
  });
  return { output: doubted(output) };
}
