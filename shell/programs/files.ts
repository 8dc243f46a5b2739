import { anchorPath, baseName, joinPath, parentFolder } from '../../base/paths.js';
import { parseOptions, type Options } from './options.js';
import { unknownProgram, type Invocation, type Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { DONE, HOLE, isKnown } from '../values.js';

const TARGET_OPTIONS = '-t --target-directory -S --suffix';

export function remove(scope: Scope, paths: string[]): void {
  for (const path of paths) scope.write(path, { change: 'delete' });
}

export function makeFolder(scope: Scope, path: string): void {
  if (scope.kindOf(path) !== 'folder') scope.write(path, { change: 'mkdir' });
}

export function copy(scope: Scope, source: string, target: string): void {
  if (scope.kindOf(source) !== 'folder')
    return scope.write(target, { ...scope.effects.copyOf(scope.path(source)), recursive: false });
  // Into a folder that exists, only the files brought along change.
  if (scope.kindOf(target) !== 'folder') return scope.write(target, { recursive: true });
  for (const name of scope.effects.list(scope.path(source)))
    scope.nested(() => copy(scope, joinPath(source, name), joinPath(target, name)));
}

export function move(scope: Scope, source: string, target: string): void {
  copy(scope, source, target);
  remove(scope, [source]);
}

/** Pairs each source with where it lands, by the rules that cp, mv, ln and install share. */
export function destinations(scope: Scope, options: Options): [source: string, target: string][] {
  const sources = [...options.operands];
  const folder = options.value('-t --target-directory');
  const target = folder ?? (sources.length > 1 ? sources.pop() : undefined);
  if (target === undefined) {
    // One unknown word may be several.
    if (!sources.every(isKnown)) scope.write(HOLE);
    return [];
  }
  const isFolder =
    scope.kindOf(target) === 'folder' || (target.endsWith('/') && scope.kindOf(sources[0] ?? '') !== 'folder');
  const into = !options.has('-T --no-target-directory') && (folder !== undefined || sources.length > 1 || isFolder);
  const nameOf = (source: string): string => (options.has('--parents') ? source : baseName(source.replace(/\/+$/, '')));
  return sources.map((source) => [source, into ? joinPath(target, nameOf(source)) : target]);
}

function link({ args, scope }: Invocation): void {
  const options = parseOptions(args, TARGET_OPTIONS);
  if (options.operands.length === 1 && !options.has('-t --target-directory')) options.operands.push('.');
  for (const [source, target] of destinations(scope, options)) {
    const path = scope.path(target);
    scope.write(target, { recursive: false });
    const base = options.has('-s --symbolic') && !options.has('-r --relative') ? parentFolder(path) : scope.cwd;
    if (isKnown(path + source)) scope.effects.link(path, anchorPath(base, source));
  }
}

function rsync(call: Invocation): void {
  const { scope } = call;
  const options = parseOptions(
    call.args,
    '-e --rsh -f --filter --exclude --include --exclude-from --files-from -i? -P? --chmod --port',
  );
  const target = options.operands.at(-1) ?? '';
  if (options.has('-n --dry-run') || /^[^/]{2,}:/.test(target)) return;
  // A final slash on the source means what is in it.
  options.operands = options.operands.map((operand, at, all) =>
    at < all.length - 1 && operand.endsWith('/') ? `${operand}.` : operand,
  );
  for (const [source, path] of destinations(scope, options)) {
    if (options.has('--remove-source-files')) remove(scope, [source]);
    if (options.has('--delete') && scope.kindOf(source) === 'folder') scope.write(path, { recursive: true });
    else copy(scope, source, path);
  }
  unknownProgram(call);
}

export const FILE_TOOLS: Programs = {
  'rm unlink rmdir rimraf shred trash': ({ program, args, scope }) => {
    const options = parseOptions(args, program === 'shred' ? '-n -s' : '');
    const keepsFolders = program === 'rm' && !options.has('-r -R --recursive -d');
    const isNoFolder = (path: string): boolean => scope.kindOf(path) !== 'folder';
    if (program === 'rmdir')
      for (const path of options.operands) scope.write(path, { change: 'delete', recursive: false });
    else remove(scope, keepsFolders ? options.operands.filter(isNoFolder) : options.operands);
    return { output: [], ok: options.has('-f --force') || undefined };
  },
  'mkdir mkdirp': ({ args, scope }) => {
    const options = parseOptions(args, '-m --mode');
    for (const path of options.operands) makeFolder(scope, path);
    return { output: [], ok: options.has('-p --parents') || undefined };
  },
  touch: ({ args, scope }) => {
    for (const path of parseOptions(args, '-d --date -r --reference -t').operands)
      if (scope.kindOf(path) !== 'folder') scope.write(path, { edits: [] });
    return DONE;
  },
  truncate: ({ args, scope }) => {
    const options = parseOptions(args, '-s --size -r --reference');
    for (const path of options.operands) scope.write(path, options.value('-s --size') === '0' ? { content: '' } : {});
  },
  'cp mv install': ({ program, args, scope }) => {
    const options = parseOptions(
      args,
      `${TARGET_OPTIONS}${program === 'install' ? ' -m --mode -o --owner -g --group' : ''}`,
    );
    if (program === 'install' && options.has('-d --directory'))
      return options.operands.forEach((path) => makeFolder(scope, path));
    for (const [source, target] of destinations(scope, options))
      (program === 'mv' ? move : copy)(scope, source, target);
  },
  // The new names come from an expression, but the old ones are gone.
  rename: ({ args, scope }) => {
    const options = parseOptions(args);
    const renamed = options.has('-n') ? [] : options.operands.slice(1).filter((path) => scope.kindOf(path));
    remove(scope, renamed);
    scope.write(HOLE);
  },
  ln: link,
  rsync,
  dd: ({ args, scope }) => {
    for (const arg of args) if (arg.startsWith('of=')) scope.write(arg.slice(3));
  },
};
