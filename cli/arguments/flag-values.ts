import { HOST_NAMES } from '../../hosts/index.js';
import { UsageError } from '../command.js';

export const HOSTS_FLAG = { host: { value: 'LIST', help: `only these of ${HOST_NAMES.join(',')}` } } as const;

export const listIn = (text: string | undefined): string[] | undefined => text?.split(',').map((value) => value.trim());

/** The comma-separated values of a flag, each one of `allowed`. A slip must not look like an empty result. */
export function choices<Value extends string>(
  flag: string,
  text: string | undefined,
  allowed: readonly Value[],
): Value[] | undefined {
  return listIn(text)?.map((word) => {
    const value = allowed.find((each) => each === word.toLowerCase());
    if (value === undefined) throw new UsageError(`--${flag} takes ${allowed.join(', ')}, not "${word}".`);
    return value;
  });
}

export function parseLimit(text: string | undefined, fallback: number): number {
  if (text === undefined) return fallback;
  if (text === 'all') return Infinity;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new UsageError(`--limit takes a whole number above 0, or "all", not "${text}".`);
}
