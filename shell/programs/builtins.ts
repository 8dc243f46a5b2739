import { homeFolder, resolvePath } from '../../base/paths.js';
import { parseOptions } from './options.js';
import type { Invocation, Programs } from '../invocation.js';
import type { Scope } from '../scope.js';
import { streamText } from '../streams.js';
import { DONE, HOLE, isKnown, type Outcome } from '../values.js';

function changeFolder(scope: Scope, target: string, physical: boolean = false): Outcome {
  // Without -P, `cd link/..` goes by the text of the path.
  const anchored = scope.path(target);
  const folder = physical || !isKnown(anchored) ? anchored : resolvePath('/', anchored);
  const exists = scope.kindOf(folder) === 'folder';
  if (!exists && isKnown(folder) && !scope.effects.incomplete && scope.kindOf('.'))
    return { output: [], ok: false, meant: folder };
  if (!exists && isKnown(folder)) scope.effects.unknown('value', `cd ${target}`);
  scope.variables.set('OLDPWD', [scope.cwd]);
  scope.cwd = folder;
  return { output: [], ok: exists || undefined };
}

/** The status of a test such as `-f FILE`, where the disk tells it. */
export function fileTest(scope: Scope, [operator, path = HOLE, ...rest]: string[]): Outcome {
  const kind = scope.kindOf(path);
  const answers: Record<string, boolean> = {
    '-e': kind !== undefined,
    '-r': kind !== undefined,
    '-f': kind === 'file',
    '-d': kind === 'folder',
  };
  const certain =
    rest.length === 0 &&
    isKnown(scope.path(path)) &&
    !scope.effects.incomplete &&
    !scope.effects.written(scope.path(path));
  return { output: [], ok: certain && operator?.[0] === '-' ? answers[operator] : undefined };
}

function read({ args, scope, stdin }: Invocation): Outcome {
  const options = parseOptions(args, '-a -d -n -N -p -t -u');
  const names = [...options.operands, ...options.values('-a')];
  const [line = '', ...more] = streamText(scope, stdin).split('\n');
  // Each `read` takes the next line, which isn't followed here.
  const plain = names.length === 1 && !options.has('-a -n -N -u') && more.length === 1;
  for (const name of names) scope.variables.set(name, [plain ? line.trim() : HOLE]);
  return { output: [] };
}

/** Builtins that change the shell's own state. The walker has already made the assignments of `export` and its kin. */
export const BUILTINS: Programs = {
  cd: ({ args, scope }) => {
    const options = parseOptions(args);
    const [target = homeFolder()] = options.operands;
    return changeFolder(
      scope,
      target === '-' ? (scope.variables.get('OLDPWD')?.[0] ?? HOLE) : target,
      options.has('-P'),
    );
  },
  pushd: ({ args: [target = HOLE], scope }) => {
    const { cwd } = scope;
    const outcome = changeFolder(scope, /^[-+]/.test(target) ? HOLE : target);
    if (outcome.ok !== false) scope.folders.push(cwd);
    return { ...outcome, output: [HOLE] };
  },
  popd: ({ scope }) => void (scope.cwd = scope.folders.pop() ?? scope.cwd),
  ': true export declare typeset local readonly': () => DONE,
  false: () => ({ output: [], ok: false }),
  'test [': ({ args, scope }) =>
    fileTest(
      scope,
      args.filter((arg) => arg !== ']'),
    ),
  read,
  'mapfile readarray getopts let': ({ args, scope }) => {
    for (const name of args.join(' ').match(/\w+/g) ?? []) scope.variables.set(name, [HOLE]);
  },
  unset: ({ args, scope }) => {
    for (const name of args) if (!scope.functions.delete(name)) scope.variables.set(name, ['']);
    return DONE;
  },
  set: ({ args, scope }) => {
    const { operands } = parseOptions(args, '-o', true);
    if (args.includes('--') || /^[^+]/.test(operands[0] ?? '')) scope.variables.set('@', operands);
    return DONE;
  },
  shift: ({ args: [count = '1'], scope }) => {
    scope.variables.set('@', (isKnown(count) && scope.variables.get('@')?.slice(Number(count))) || [HOLE]);
    return DONE;
  },
  'exit return break continue': ({ program, args: [status = ''], scope }) => {
    // After `exit 1` the call has failed, and earns no credit anyway.
    if (program !== 'exit' || !/^[1-9]/.test(status)) scope.mayHaveLeft = true;
    return { output: [] };
  },
};
