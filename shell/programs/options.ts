import { listed } from './tables.js';

export interface Options {
  /** In order, with short clusters taken apart: `-rf` is `-r` and `-f`. */
  flags: { name: string; value?: string }[];
  operands: string[];
  /** `names` is a space-separated list of spellings, such as `'-f --force'`. */
  has(names: string): boolean;
  values(names: string): string[];
  /** The last value given. */
  value(names: string): string | undefined;
}

/**
 * Reads arguments as getopt does. `valued` lists the options that take a value; `-i?` takes only one that is attached.
 * With `leading`, options end at the first operand.
 */
export function parseOptions(args: string[], valued: string = '', leading: boolean = false): Options {
  const flags: Options['flags'] = [];
  let operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    const isOperand = arg[0] !== '-' || arg === '-';
    if (arg === '--' || (isOperand && leading)) {
      operands = operands.concat(args.slice(isOperand ? at : at + 1));
      break;
    }
    const equals = arg.indexOf('=');
    if (isOperand) operands.push(arg);
    else if (listed(valued, arg)) flags.push({ name: arg, value: args[++at] });
    else if (arg[1] === '-')
      flags.push(equals < 0 ? { name: arg } : { name: arg.slice(0, equals), value: arg.slice(equals + 1) });
    else {
      for (let letter = 1; letter < arg.length; letter++) {
        const name = `-${arg[letter]}`;
        const rest = arg.slice(letter + 1);
        const value = listed(valued, name) ? rest || args[++at] : listed(valued, `${name}?`) ? rest : undefined;
        flags.push({ name, value });
        if (value !== undefined) break;
      }
    }
  }
  const values = (names: string): string[] =>
    flags.flatMap(({ name, value }) => (value !== undefined && listed(names, name) ? [value] : []));
  return {
    flags,
    operands,
    values,
    has: (names) => flags.some(({ name }) => listed(names, name)),
    value: (names) => values(names).at(-1),
  };
}
