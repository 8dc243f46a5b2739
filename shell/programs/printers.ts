import { posix } from 'node:path';
import { parseOptions } from './options.js';
import { listed } from './tables.js';
import type { Invocation, Programs } from '../invocation.js';
import { withinSize } from '../limits.js';
import { decodeEscapes, HOLE, isKnown, type Outcome } from '../values.js';

const printed = (text: string): Outcome => ({ output: [text], ok: true });

function echo({ args }: Invocation): Outcome {
  const count = args.findIndex((arg) => arg[0] !== '-' || !/^-[neE]+$/.test(arg));
  const flags = (count < 0 ? args : args.slice(0, count)).join('');
  const text = count < 0 ? '' : args.slice(count).join(' ');
  return printed(
    (flags.lastIndexOf('e') > flags.lastIndexOf('E') ? decodeEscapes(text) : text) + (flags.includes('n') ? '' : '\n'),
  );
}

function printf({ args, scope }: Invocation): Outcome {
  const options = parseOptions(args, '-v', true);
  const [format = '', ...values] = options.operands;
  let text = '';
  let used = 0;
  const convert = (conversion: string): string => {
    if (conversion === '%%') return '%';
    const value = values[used++] ?? '';
    return conversion === '%s' || (conversion === '%d' && /^[1-9]\d*$/.test(value))
      ? value
      : conversion === '%b'
        ? decodeEscapes(value)
        : HOLE;
  };
  // A NUL separates names for `xargs -0`, which here takes them one a line.
  const template = decodeEscapes(format === '%s\\0' ? '%s\\n' : format, '"\'');
  do text = withinSize(text + template.replace(/%[-+ #\d.*]*[a-zA-Z%]/g, convert));
  while (used > 0 && used < values.length);
  const name = options.value('-v');
  if (name) scope.variables.set(name, [text]);
  return printed(name ? '' : text);
}

/** Programs whose output follows from their arguments, and so may become a path, a script or a file's text. */
export const PRINTERS: Programs = {
  echo,
  printf,
  pwd: ({ scope }) => printed(`${scope.cwd}\n`),
  which: ({ args }) => ({ output: [args.length === 1 ? `${HOLE}/${args[0]}\n` : HOLE] }),
  dirname: ({ args: [path = HOLE] }) => printed(`${isKnown(path) ? posix.dirname(path) : HOLE}\n`),
  basename: ({ args: [path = HOLE, suffix] }) => printed(`${path[0] === '-' ? HOLE : posix.basename(path, suffix)}\n`),
  realpath: ({ args: [path = HOLE], scope }) => ({ output: [`${path[0] === '-' ? HOLE : scope.path(path)}\n`] }),
  ls: ({ args, scope }) => {
    const { operands, flags } = parseOptions(args);
    const plain = operands.length > 0 && flags.every(({ name }) => name === '-1');
    return {
      output: [() => (plain && operands.every((name) => scope.kindOf(name) === 'file') ? operands : [HOLE])],
      ok:
        (!scope.effects.incomplete &&
          flags.every(({ name }) => listed('-1 -l -a -A -h -R', name)) &&
          operands.every((name) => scope.kindOf(name))) ||
        undefined,
    };
  },
};
