import { homeFolder, joinPath, parentFolder } from '../../base/paths.js';
import { parseOptions } from '../programs/options.js';
import { lookUp } from '../programs/tables.js';
import { expandGlob } from '../globs.js';
import { copy, destinations, makeFolder, move, remove } from '../programs/files.js';
import type { Scope } from '../scope.js';
import { fileStream, saveStream, selectLines, somePart, streamText } from '../streams.js';
import { HOLE, joinLines, OPAQUE, type Stream } from '../values.js';

/** An argument is a list, as in `a.ts, b.ts`. Only one typed without quotes can name a parameter. */
export interface Argument {
  values: string[];
  bare: boolean;
}

interface CmdletCall {
  scope: Scope;
  input: Stream;
  get(parameter: string): string[] | undefined;
  /** The value of a parameter as paths, with wildcards expanded. By default, the names piped in. */
  paths(parameter?: string): string[];
}

/** The parameters that may be given by position, and what the cmdlet does. */
type Cmdlet = [positional: string, run: (call: CmdletCall) => Stream | void];

/** A prefix of a name is enough in PowerShell. Any other parameter is a switch. */
const VALUED =
  'path literalpath filepath value destination newname name itemtype type encoding totalcount head tail first last skip index inputobject ' +
  'filter include exclude erroraction ea warningaction wa errorvariable ev depth outfile uri childpath argumentlist pattern width delimiter destinationpath workingdirectory';
const SAME: Record<string, string> = {
  literalpath: 'path',
  filepath: 'path',
  type: 'itemtype',
  inputobject: 'value',
  head: 'totalcount',
};

const textLines = (lines: string[]): Stream => [joinLines(lines)];

const save =
  (append: boolean) =>
  ({ scope, input, get, paths }: CmdletCall): void => {
    const value = get('value');
    const text = value && get('nonewline') ? [value.join('')] : value ? textLines(value) : input;
    for (const path of paths()) saveStream(scope, path, text, append || get('append') !== undefined);
  };

const transfer =
  (carry: typeof copy) =>
  ({ scope, get, paths }: CmdletCall): void => {
    const operands = ['--', ...paths(), ...(get('destination') ? paths('destination') : ['.'])];
    for (const [source, target] of destinations(scope, parseOptions(operands))) carry(scope, source, target);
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
  const [name] = get('filter') ?? get('include') ?? [];
  const tests = [
    ...(get('recurse') ? [] : ['-maxdepth', '1']),
    ...(name ? ['-iname', name] : []),
    '-type',
    get('directory') ? 'd' : 'f',
  ];
  return scope.runProgram(['find', ...starts, ...(get('directory') ? ['-mindepth', '1'] : []), ...tests]).output;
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
  'set-content sc out-file export-csv': ['path value', save(false)],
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
    ({ scope, get, paths }) => {
      const [name] = get('name') ?? [];
      for (const path of (get('path') ? paths() : ['.']).map((folder) => (name ? joinPath(folder, name) : folder))) {
        if (/^d/i.test(get('itemtype')?.[0] ?? '')) makeFolder(scope, path);
        else scope.write(path, { content: get('value')?.join('\n') ?? '' });
      }
    },
  ],
  'set-location sl cd chdir': [
    'path',
    ({ scope, get, paths }) => void (scope.cwd = get('path') ? scope.path(paths()[0] ?? HOLE) : homeFolder()),
  ],
  'push-location pushd': ['path', ({ scope, paths }) => void scope.runProgram(['pushd', ...paths()])],
  'pop-location popd': ['', ({ scope }) => void scope.runProgram(['popd'])],
  'write-output write echo': ['value', ({ get, input }) => (get('value') ? textLines(get('value') ?? []) : input)],
  'out-string out-host out-default more': ['', ({ input }) => input],
  'get-childitem gci ls dir': ['path filter', listFiles],
  'get-item gi resolve-path': ['path', ({ paths }) => textLines(paths())],
  'get-location pwd': ['', ({ scope }) => textLines([scope.cwd])],
  'join-path': [
    'path childpath',
    ({ get }) => textLines([`${get('path')?.[0] ?? HOLE}/${get('childpath')?.[0] ?? HOLE}`]),
  ],
  'invoke-webrequest iwr invoke-restmethod irm': [
    'uri',
    ({ scope, get, paths }) => (get('outfile') && paths('outfile').forEach((path) => scope.write(path)), OPAQUE),
  ],
  'expand-archive': [
    'path destinationpath',
    ({ scope, get }) => scope.write(get('destinationpath') ? `${get('destinationpath')}/${HOLE}` : HOLE),
  ],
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

function bind(args: Argument[], positional: string[]): Map<string, string[]> {
  const bound = new Map<string, string[]>();
  const loose: string[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { values = [], bare } = args[at] ?? {};
    const [, given, attached] = (bare && /^-([a-z]+)(?::(.*))?$/i.exec(values[0] ?? '')) || [];
    const typed = given?.toLowerCase();
    // One letter is more likely a switch from another shell, as in `rm -r -f`.
    const name =
      typed && VALUED.split(' ').find((known) => known === typed || (typed.length > 2 && known.startsWith(typed)));
    // `-Force:$false` is as good as no switch.
    if (attached === 'false') continue;
    if (!typed) loose.push(values);
    else if (name) bound.set(SAME[name] ?? name, attached ? [attached] : (args[++at]?.values ?? []));
    else bound.set(typed, []);
  }
  const open = positional.filter((name) => !bound.has(name));
  for (const [at, values] of loose.entries()) {
    const name = open[Math.min(at, open.length - 1)] ?? '';
    bound.set(name, [...(bound.get(name) ?? []), ...values]);
  }
  return bound;
}

export const windowsPath = (path: string): string => path.replaceAll('\\', '/').replace(/^~(?=\/|$)/, homeFolder());

/** Undefined if `name` is no cmdlet or alias in the table. */
export function runCmdlet(scope: Scope, name: string, args: Argument[], input: Stream): Stream | undefined {
  const [positional, run] = lookUp(cmdlets(), name.toLowerCase()) ?? [];
  if (!run) return undefined;
  const bound = bind(args, positional?.split(' ') ?? []);
  const piped = (): string[] => streamText(scope, input).split('\n').filter(Boolean);
  const paths = (parameter: string = 'path'): string[] =>
    (bound.get(parameter) ?? piped())
      .filter((path) => !/^(env|variable|alias|function|hk\w\w):/i.test(path))
      .flatMap((path) => expandGlob(scope, windowsPath(path).replaceAll('[', '\\[')));
  return (
    (bound.has('whatif') ? undefined : run({ scope, input, get: (parameter) => bound.get(parameter), paths })) ?? []
  );
}
