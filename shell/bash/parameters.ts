import type { ParameterExpansionPart, Word } from 'unbash';
import { homeFolder } from '../../base/paths.js';
import { patternSource, tryRegex } from '../globs.js';
import type { Scope } from '../scope.js';
import { HOLE, isKnown } from '../values.js';

const MAX_MATCHED_LENGTH = 300;

/** The hook's environment isn't the shell's, so only these names are taken from it. */
function inherited(scope: Scope, name: string): string | undefined {
  if (name === 'PWD') return scope.cwd;
  if (name === 'HOME') return homeFolder();
  return name.endsWith('_PROJECT_DIR') ? process.env[name] : undefined;
}

export function variable(scope: Scope, name: string): string[] {
  const positional = scope.variables.get('@');
  if (name === '*' || name === '@') return positional ?? [HOLE];
  if (/^[1-9]/.test(name))
    return [positional?.slice(0, Number(name)).includes(HOLE) === false ? (positional[Number(name) - 1] ?? '') : HOLE];
  return scope.variables.get(name) ?? [inherited(scope, name) ?? HOLE];
}

function trim(value: string, operator: string, pattern: string): string {
  const whole = tryRegex(`^${patternSource(pattern)}$`, 's');
  const lengths = Array.from({ length: value.length + 1 }, (_, i) => (operator.length === 2 ? value.length - i : i));
  const fromStart = operator[0] === '#';
  const cut =
    lengths.find((length) => whole?.test(fromStart ? value.slice(0, length) : value.slice(value.length - length))) ?? 0;
  return fromStart ? value.slice(cut) : value.slice(0, value.length - cut);
}

interface Expanders {
  text(word: Word): string;
  pattern(word: Word): string;
}

/** The values of `${...}`: several for `${list[@]}`. */
export function parameterValues(scope: Scope, part: ParameterExpansionPart, expand: Expanders): string[] {
  const { operation, parameter } = part;
  const all = variable(scope, parameter);
  const index = part.index ? expand.text(part.index) : '@*'.includes(parameter) ? '@' : '0';
  const values = part.prefix ? [HOLE] : index === '@' || index === '*' ? all : [all[Number(index)] ?? HOLE];
  const change = (pattern: string, edit: (value: string) => string): string[] =>
    values.map((value) => (isKnown(value + pattern) && value.length < MAX_MATCHED_LENGTH ? edit(value) : HOLE));
  switch (operation?.type) {
    case undefined:
      return values;
    case 'Default': {
      const operand = expand.text(operation.operand);
      const value = values.join(' ');
      if (operation.operator.endsWith('?')) return values;
      if (operation.operator.endsWith('+')) return [isKnown(value) ? value && operand : HOLE];
      // A variable that the line never sets most likely isn't set at all.
      const unset = value === HOLE && !scope.variables.has(parameter);
      if (unset) scope.effects.unknown('value', part.text);
      if (!unset && value !== '') return values;
      if (operation.operator.endsWith('=')) scope.variables.set(parameter, [operand]);
      return [operand];
    }
    case 'Remove': {
      const pattern = expand.pattern(operation.operand);
      return change(pattern, (value) => trim(value, operation.operator, pattern));
    }
    case 'Replace': {
      const [pattern, replacement] = [expand.pattern(operation.pattern), expand.text(operation.replacement)];
      const source = `${operation.operator === '/#' ? '^' : ''}${patternSource(pattern)}${operation.operator === '/%' ? '$' : ''}`;
      const regex = tryRegex(source, operation.operator === '//' ? 'gs' : 's');
      return change(pattern, (value) => (regex && source ? value.replace(regex, () => replacement) : value));
    }
    default:
      // The operands may hold commands.
      for (const child of Object.values(operation ?? {})) if (typeof child === 'object') expand.text(child as Word);
      return [HOLE];
  }
}
