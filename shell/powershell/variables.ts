import { homeFolder } from '../../base/paths.js';
import { listed, lookUp } from '../programs/tables.js';
import type { Scope } from '../scope.js';
import { HOLE, isKnown } from '../values.js';
import type { Argument } from './parameters.js';

// The entries of a hash table `$h` are kept as the variables `h.key`.

/** The name in `$Name`, `[string]$name` or `$script:name`. */
export const variableName = (text: string): string =>
  text.toLowerCase().replace(/^(\[.*\])?\$?\{?((script|global|local):)?|\}$/g, '');

export function variable(scope: Scope, text: string): string[] {
  const [, name = '', index] = /^(.*?)(?:\[(-?\d+)\])?$/s.exec(variableName(text)) ?? [];
  if (listed('true false', name)) return [name];
  const key = scope.variables.has(name) ? name : name.replace(/\.(fullname|path)$/, '');
  const builtIn = lookUp({ pwd: scope.cwd, 'home env:userprofile': homeFolder(), null: '/dev/null' }, key);
  const values = scope.variables.get(key) ?? [builtIn ?? HOLE];
  if (index === undefined) return values;
  // Of a single text, an index picks a character.
  return [(values.length > 1 && values.every(isKnown) && values.at(Number(index))) || HOLE];
}

export function assign(scope: Scope, name: string, values: string[]): void {
  for (const key of scope.variables.keys()) if (key.startsWith(`${name}.`)) scope.variables.delete(key);
  scope.variables.set(name, values);
}

/** What `@name` stands for among a command's arguments. */
export function splatted(scope: Scope, name: string): Argument[] {
  const entries = [...scope.variables].filter(([key]) => key.startsWith(`${name}.`));
  if (entries.length === 0) return variable(scope, name).map((value) => ({ values: [value], bare: false }));
  return entries.map(([key, [first, ...rest]]) => ({
    values: [`-${key.slice(name.length + 1)}:${first}`, ...rest],
    bare: true,
  }));
}
