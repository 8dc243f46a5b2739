import { posix } from 'node:path';
import { homeFolder } from '../../base/paths.js';
import { expandGlob } from '../globs.js';
import type { Scope } from '../scope.js';
import { escapeRegex, HOLE } from '../values.js';
import { expressionBefore, splitOutside, type Source } from './source.js';

const MAX_DEPTH = 12;
const MAX_VALUES = 2000;
const JOINERS =
  /^(Path|PurePath|Pathname|join|joinpath|resolve|abspath|realpath|normpath|absolute|str|String|sorted|list)$/;

const joinPaths = (left: string, right: string): string =>
  left === '' || right[0] === '/' ? right : `${left}/${right}`;

function product(lists: string[][], combine: (left: string, right: string) => string): string[] {
  return lists.reduce(
    (lefts, rights) => lefts.flatMap((left) => rights.map((right) => combine(left, right))).slice(0, MAX_VALUES),
    [''],
  );
}

/** Works out the strings that an expression can stand for, as far as literals, variables and path helpers tell. */
export class Evaluator {
  #depth = 0;

  constructor(
    readonly source: Source,
    readonly scope: Scope,
    readonly argv: string[],
  ) {}

  /** `at` is where the expression stands in the code. A list gives all its members. */
  values(expression: string | undefined, at: number): string[] {
    if (expression === undefined || this.#depth >= MAX_DEPTH) return [HOLE];
    this.scope.effects.step();
    this.#depth++;
    const values = this.#evaluate(expression.trim().replace(/^\w+\s*=(?!=)\s*/, ''), at);
    this.#depth--;
    this.scope.effects.step(values.reduce((size, value) => size + value.length, 0) >> 10);
    return values;
  }

  #evaluate(text: string, at: number): string[] {
    const each = (parts: string[]): string[][] => parts.map((part) => this.values(part, at));
    const [terms, segments] = [splitOutside(text, '+'), splitOutside(text, '/')];
    if (terms.length > 1) return product(each(terms), (left, right) => left + right);
    if (segments.length > 1) return product(each(segments), joinPaths);
    const parts = this.source.strings[Number(/^#(\d+)#$/.exec(text)?.[1])];
    if (parts)
      return product(
        parts.map((part, i) => (i % 2 === 1 ? this.values(part, at) : [part])),
        (left, right) => left + right,
      );
    const template = /^(#\d+#)\s*(?:%|\.format\()/.exec(text)?.[1];
    if (template) return this.values(template, at).map((value) => value.replace(/%\w|\{\w*\}/g, HOLE));
    const argument = /^(?:sys|process)\.argv(?:\[(\d+)(:)?\]|\.slice\((\d+)\))$/.exec(text);
    if (argument)
      return argument[1] && !argument[2]
        ? [this.argv[Number(argument[1])] ?? HOLE]
        : this.argv.slice(Number(argument[1] ?? argument[3]));
    if (/^[\w$]+$/.test(text)) return text === '__dirname' ? ['.'] : this.#variable(text, at);
    if (text.endsWith('.parent'))
      return this.values(text.slice(0, -'.parent'.length), at).map((path) => posix.dirname(path));
    const open = openingBracket(text);
    if (open < 0) return [HOLE];
    const args = splitOutside(text, ',', open + 1);
    // Looping over a dictionary gives its keys.
    if (open === 0) return each(text[0] === '{' ? args.map((entry) => splitOutside(entry, ':')[0] ?? '') : args).flat();
    return text[open] === '(' ? this.#call(text.slice(0, open), args, at) : [HOLE];
  }

  #call(callee: string, args: string[], at: number): string[] {
    const name = callee.slice(callee.lastIndexOf('.') + 1);
    const receiver = callee.slice(0, -name.length - 1);
    const isModule =
      !callee.includes('.') || /^(os\.path|path|pathlib|glob|fs|File|Object|require\(#\d+#\))$/.test(receiver);
    const path = (): string[] =>
      product(
        [...(isModule ? [] : [receiver]), ...args].map((part) => this.values(part, at)),
        joinPaths,
      );
    if (name === 'cwd' || name === 'getcwd') return ['.'];
    if (name === 'home' || name === 'homedir') return [homeFolder()];
    if (/^(mk[ds]?temp(Sync)?|gettempdir|tmpdir)$/.test(name)) return [`/tmp/${HOLE}`];
    if (name === 'expanduser') return path().map((value) => value.replace(/^~/, homeFolder()));
    if (JOINERS.test(name) || /^(items|keys|entries)$/.test(name)) return path();
    if (name === 'rglob')
      return product([this.values(receiver, at), ['**'], this.values(args[0], at)], joinPaths).flatMap((glob) =>
        expandGlob(this.scope, glob),
      );
    if (!/^i?glob(Sync)?$/.test(name)) return [HOLE];
    args.splice(1);
    return path().flatMap((glob) => expandGlob(this.scope, glob));
  }

  /** The nearest binding before `at`: an assignment, a loop, a callback of a list, or a parameter. */
  #variable(name: string, at: number): string[] {
    const { code } = this.source;
    const word = `(?<![\\w$.])${escapeRegex(name)}(?![\\w$])`;
    const bindings = [
      String.raw`(?<=(?:^|[;{\n]|\b(?:const|let|var|my)\b|\b(?:const|let|var) [^;\n]{0,200},)\s*)${word}(?:: ?\w+)?\s*=(?![=>])`,
      String.raw`\bfor\s*\(?(?:(?:const|let|var)\s+)?[[(]?${word}(?<rest>\s*,[\w\s,]+?)?[\])]?\s+(?:in|of)\b`,
      String.raw`\.(?<each>forEach|map)\(\s*\(?${word}`,
      String.raw`(?:\b(?:def|function)\s+(?<named>\w+)\s*|\b(?<arrow>\w+)\s*=\s*(?:async\s*)?)\((?<earlier>[^()]*?)${word}(?=[^()]*\)\s*(?:[:{]|[=-]>))`,
    ];
    this.scope.effects.step(code.length >> 12);
    const binding = [...code.matchAll(new RegExp(bindings.join('|'), 'g'))].findLast(({ index }) => index < at);
    if (!binding) return [HOLE];
    const { rest, each, named, arrow, earlier = '' } = binding.groups ?? {};
    if (each) return this.values(expressionBefore(code, binding.index), binding.index);
    const callee = named ?? arrow;
    if (callee) {
      const calls = [...code.matchAll(new RegExp(String.raw`(?<![\w.]|def |function )${callee}\(`, 'g'))];
      return calls.flatMap((call) =>
        this.values(splitOutside(code, ',', call.index + call[0].length)[earlier.split(',').length - 1], call.index),
      );
    }
    const [value = ''] = splitOutside(code, '', binding.index + binding[0].length, ';\n:,');
    return rest ? this.#firstOfPairs(value, binding.index) : this.values(value, binding.index);
  }

  /** For `for path, text in pairs`. */
  #firstOfPairs(list: string, at: number): string[] {
    if (/\b(items|entries)\(/.test(list)) return this.values(list, at);
    const { code } = this.source;
    const assigned = /^\w+$/.test(list) ? new RegExp(String.raw`\b${list}\s*=\s*\[`).exec(code) : null;
    const pairs = assigned
      ? splitOutside(code, ',', assigned.index + assigned[0].length)
      : list[0] === '['
        ? splitOutside(list, ',', 1)
        : [''];
    return pairs.flatMap((pair) => this.values(splitOutside(pair, ',', 1)[0], at));
  }
}

/** Where the bracket that ends `text` opens, or -1. */
function openingBracket(text: string): number {
  let depth = 0;
  for (let at = text.length - 1; at >= 0; at--) {
    if (')]}'.includes(text[at] ?? '')) depth++;
    else if (depth === 0) break;
    else if ('([{'.includes(text[at] ?? '') && --depth === 0) return at;
  }
  return -1;
}
