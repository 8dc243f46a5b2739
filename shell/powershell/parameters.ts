import { listed } from '../programs/tables.js';

/** An argument is a list, as in `a.ts, b.ts`. Only one typed without quotes can name a parameter. */
export interface Argument {
  values: string[];
  bare: boolean;
}

/** The parameters that take a value. Any other is a switch. */
const VALUED =
  'path literalpath lp filepath value destination newname name itemtype type encoding totalcount head tail first last skip index inputobject ' +
  'filter include exclude erroraction ea warningaction wa errorvariable ev outvariable ov variable depth outfile uri childpath argumentlist ' +
  'pattern width delimiter destinationpath workingdirectory readcount command';
const SWITCHES = 'append nonewline recurse whatif directory force';
const SAME: Record<string, string> = {
  literalpath: 'path',
  lp: 'path',
  filepath: 'path',
  type: 'itemtype',
  inputobject: 'value',
  head: 'totalcount',
};

/** PowerShell takes any start of a name. One letter is more likely a switch from another shell, as in `rm -r -f`. */
function fullName(typed: string, ownSwitches: string): { name: string; takesValue: boolean } {
  const among = (names: string, shortest: number): string | undefined =>
    listed(names, typed) ? typed : names.split(' ').find((name) => typed.length >= shortest && name.startsWith(typed));
  const valued = listed(ownSwitches, typed) || listed(SWITCHES, typed) ? undefined : among(VALUED, 2);
  // `-re` and `-di` start a valued name too, which no cmdlet with that switch has.
  const name = (listed('re di', typed) ? undefined : valued) ?? among(SWITCHES, 1) ?? typed;
  return { name, takesValue: name === valued };
}

export const isParameter = (word: string): boolean =>
  word[0] === '-' && listed(`${VALUED} ${SWITCHES} raw`, word.slice(1).toLowerCase());

/**
 * The values of each parameter. `signature` lists those that may be given by position, then as `-name` the switches whose name
 * takes a value elsewhere. With -LiteralPath, `literal` is set too.
 */
export function bind(args: Argument[], signature: string): Map<string, string[]> {
  const [positional = '', ...switches] = signature.split(' -');
  const bound = new Map<string, string[]>();
  const loose: string[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { values = [], bare } = args[at] ?? {};
    const [, typed, attached] = (bare && /^-([a-z]+)(?::(.*))?$/is.exec(values[0] ?? '')) || [];
    if (!typed) {
      loose.push(values);
      continue;
    }
    const { name, takesValue } = fullName(typed.toLowerCase(), switches.join(' '));
    if (listed('literalpath lp', name)) bound.set('literal', []);
    if (takesValue)
      bound.set(SAME[name] ?? name, attached ? [attached, ...values.slice(1)] : (args[++at]?.values ?? []));
    // `-Force:$false` is as good as no switch.
    else if (attached !== 'false') bound.set(name, []);
  }
  const open = positional.split(' ').filter((name) => !bound.has(name));
  for (const [at, values] of loose.entries()) {
    const name = open[Math.min(at, open.length - 1)] ?? '';
    bound.set(name, [...(bound.get(name) ?? []), ...values]);
  }
  return bound;
}
