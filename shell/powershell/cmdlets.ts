import { homeFolder, joinPath, parentFolder } from '../../base/paths.js';
import { parseOptions } from '../programs/options.js';
import { lookUp } from '../programs/tables.js';
import { expandGlob } from '../globs.js';
import { copy, destinations, makeFolder, move, remove } from '../programs/files.js';
import type { Scope } from '../scope.js';
import { fileStream, saveStream, selectLines, somePart, streamText } from '../streams.js';
import { HOLE, joinLines, OPAQUE, type Stream } from '../values.js';
import { bind, type Argument } from './parameters.js';

interface CmdletCall {
  scope: Scope;
  input: Stream;
  get(parameter: string): string[] | undefined;
  /** The value of a parameter as paths, with wildcards expanded. By default, the names piped in. */
  paths(parameter?: string): string[];
}

/** Its parameters as `bind` takes them, and what the cmdlet does. */
type Cmdlet = [signature: string, run: (call: CmdletCall) => Stream | void];

const textLines = (lines: string[]): Stream => [joinLines(lines)];

const save =
  (append: boolean) =>
  ({ scope, input, get, paths }: CmdletCall): void => {
    const value = get('value');
    const lines = value ? textLines(value) : input;
    const text = get('nonewline') ? [value?.join('') ?? HOLE] : lines;
    for (const path of paths()) saveStream(scope, path, text, append || get('append') !== undefined);
  };

const transfer =
  (carry: typeof copy) =>
  ({ scope, get, paths }: CmdletCall): void => {
    const [destination = '.'] = get('destination') ? paths('destination') : [];
    // One at a time, since several files sent to a name that is no folder all land on that name.
    for (const path of paths())
      for (const [source, target] of destinations(scope, parseOptions(['--', path, destination])))
        carry(scope, source, target);
  };

function limited(stream: Stream, first: string[] | undefined, last: string[] | undefined, skip?: string[]): Stream {
  if ([first, last, skip].some((count) => count && !/^\d+$/.test(count.join()))) return somePart(stream);
  const rest = selectLines(stream, { from: Number(skip ?? 0) + 1 });
  return first
    ? selectLines(rest, { from: 1, to: Number(first) })
    : last
      ? selectLines(rest, { from: -Number(last) })
      : rest;
}

function listFiles({ scope, get, paths }: CmdletCall): Stream {
  const starts = get('path') ? paths() : ['.'];
  const anyOf = (names: string[] = []): string[] =>
    names.length > 0 ? ['(', ...names.flatMap((name) => ['-o', '-iname', name]).slice(1), ')'] : [];
  const tests = [
    ...anyOf(get('filter')),
    ...anyOf(get('include')),
    ...(get('exclude') ? ['!', ...anyOf(get('exclude'))] : []),
    ...(get('directory') ? ['-type', 'd'] : get('file') ? ['-type', 'f'] : []),
  ];
  const isDeep = get('recurse') ?? get('depth');
  const isPattern = get('path')?.some((path) => /[*?]/.test(path));
  return starts.flatMap((start) => {
    // A folder that is named stands for what is in it, and one that a wildcard finds for itself.
    const depth = scope.kindOf(start) === 'folder' && (isDeep || !isPattern) ? '1' : '0';
    const reach = ['-mindepth', depth, ...(isDeep ? [] : ['-maxdepth', depth])];
    return scope.runProgram(['find', scope.path(start), ...reach, ...tests]).output;
  });
}

function changeFolder({ scope, get, paths }: CmdletCall): void {
  scope.runProgram(['cd', ...(get('path') ? [paths()[0] ?? HOLE] : [])]);
}

const cmdlets = (): Record<string, Cmdlet> => ({
  'get-content gc cat type': [
    'path',
    ({ scope, get, paths }) =>
      paths().flatMap((path) =>
        limited(fileStream(scope, path), get('totalcount') ?? get('first'), get('tail') ?? get('last')),
      ),
  ],
  'select-object select': [
    'property',
    ({ input, get }) => (get('index') ? somePart(input) : limited(input, get('first'), get('last'), get('skip'))),
  ],
  'set-content sc': ['path value', save(false)],
  'out-file': ['path encoding', save(false)],
  'export-csv epcsv export-clixml': ['path', ({ scope, paths }) => paths().forEach((path) => scope.write(path))],
  'add-content ac': ['path value', save(true)],
  'tee-object tee': ['path', (call) => (call.get('path') && save(false)(call), call.input)],
  'clear-content clc': ['path', ({ scope, paths }) => paths().forEach((path) => scope.write(path, { content: '' }))],
  'remove-item ri rm del erase rd rmdir': ['path', ({ scope, paths }) => remove(scope, paths())],
  'copy-item cpi cp copy': ['path destination', transfer(copy)],
  'move-item mi mv move': ['path destination', transfer(move)],
  'rename-item rni ren': [
    'path newname',
    ({ scope, get, paths }) =>
      paths().forEach((path) =>
        move(scope, path, joinPath(parentFolder(scope.path(path)), get('newname')?.[0] ?? HOLE)),
      ),
  ],
  'mkdir md': ['path', ({ scope, paths }) => paths().forEach((path) => makeFolder(scope, path))],
  'new-item ni': [
    'path',
    ({ scope, input, get, paths }) => {
      const [name] = get('name') ?? [];
      const piped = input === OPAQUE ? '' : HOLE;
      for (const path of (get('path') ? paths() : ['.']).map((folder) => (name ? joinPath(folder, name) : folder))) {
        if (/^d/i.test(get('itemtype')?.[0] ?? '')) makeFolder(scope, path);
        else scope.write(path, { content: get('value')?.join('\n') ?? piped });
      }
    },
  ],
  'set-location sl cd chdir': ['path', changeFolder],
  'push-location pushd': ['path', ({ scope, paths }) => void scope.runProgram(['pushd', ...paths()])],
  'pop-location popd': ['', ({ scope }) => void scope.runProgram(['popd'])],
  'write-output write echo': ['value', ({ get, input }) => (get('value') ? textLines(get('value') ?? []) : input)],
  'out-string out-host out-default more': ['', ({ input }) => input],
  'get-childitem gci ls dir': ['path filter -file -name', listFiles],
  'get-item gi resolve-path': ['path', ({ scope, paths }) => textLines(paths().map((path) => scope.path(path)))],
  'get-location pwd': ['', ({ scope }) => textLines([scope.cwd])],
  'join-path': [
    'path childpath',
    ({ get }) => textLines([[get('path')?.[0] ?? HOLE, ...(get('childpath') ?? [HOLE])].join('/')]),
  ],
  'invoke-webrequest iwr invoke-restmethod irm': [
    'uri',
    ({ scope, get, paths }) => (get('outfile') && paths('outfile').forEach((path) => scope.write(path)), OPAQUE),
  ],
  'expand-archive': [
    'path destinationpath',
    ({ scope, get }) => scope.write(get('destinationpath') ? `${get('destinationpath')}/${HOLE}` : HOLE),
  ],
  'compress-archive': ['path destinationpath', ({ scope, paths }) => scope.write(paths('destinationpath')[0] ?? HOLE)],
  'invoke-expression iex': [
    'command',
    ({ scope, get, input }) =>
      scope.runProgram(['powershell', '-c', get('command')?.join(' ') ?? streamText(scope, input)]).output,
  ],
  'start-process saps start': [
    'path argumentlist',
    ({ scope, get }) =>
      void scope
        .fork()
        .runProgram([...(get('path') ?? []), ...(get('argumentlist') ?? []).flatMap((arg) => arg.split(' '))]),
  ],
  'write-host write-error write-warning out-null start-sleep sleep': ['', () => []],
  'test-path select-string sls measure-object measure sort-object sort where-object where ? format-table ft format-list fl get-command get-date get-process split-path convertfrom-json convertto-json get-filehash':
    ['', () => OPAQUE],
});

export const windowsPath = (path: string): string => path.replaceAll('\\', '/').replace(/^~(?=\/|$)/, homeFolder());

/** Undefined if `name` is no cmdlet or alias in the table. */
export function runCmdlet(scope: Scope, name: string, args: Argument[], input: Stream): Stream | undefined {
  const [signature = '', run] = lookUp(cmdlets(), name.toLowerCase()) ?? [];
  if (!run) return undefined;
  const bound = bind(args, signature);
  const piped = (): string[] => streamText(scope, input).split('\n').filter(Boolean);
  const paths = (parameter: string = 'path'): string[] =>
    (bound.get(parameter) ?? piped())
      .filter((path) => !/^(env|variable|alias|function|hk\w\w):/i.test(path))
      .map(windowsPath)
      .flatMap((path) => (bound.has('literal') || scope.kindOf(path) ? path : expandGlob(scope, path)));
  return (
    (bound.has('whatif') ? undefined : run({ scope, input, get: (parameter) => bound.get(parameter), paths })) ?? []
  );
}
