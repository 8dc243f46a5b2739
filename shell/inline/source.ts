import { decodeEscapes } from '../values.js';

export type Language = 'python' | 'javascript' | 'perl' | 'ruby' | 'php';

/** Code without its comments, in which `#3#` stands for `strings[3]`, so that text inside a string is never taken for code. */
export interface Source {
  code: string;
  /** Each is a list in which text and interpolated expressions take turns. */
  strings: string[][];
}

const QUOTED = String.raw`"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'`;
const REGEX_LITERAL = String.raw`(?<=[(,=]\s?)/(?![*/])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+/`;

function tokenPattern(language: Language): RegExp {
  if (language === 'javascript')
    return new RegExp(String.raw`//.*|/\*[^]*?\*/|${REGEX_LITERAL}|\`(?:\\[^]|[^\`\\])*\`|${QUOTED}`, 'g');
  if (language === 'python')
    return new RegExp(String.raw`#.*|(?:\b[rRbBfFu]{1,2})?(?:"""[^]*?"""|'''[^]*?'''|${QUOTED})`, 'g');
  return new RegExp(String.raw`(?<=^|\s)#.*|${QUOTED}`, 'g');
}

function stringParts(token: string, language: Language): string[] {
  const [opening = '', prefix = '', quote = ''] =
    (language === 'python' ? /^(\w*)("""|'''|.)/ : /^()(.)/).exec(token) ?? [];
  const body = token.slice(opening.length, -quote.length);
  const scripting = language !== 'python' && language !== 'javascript';
  const interpolation =
    quote === '`'
      ? /\$\{([^}]*)\}/
      : /f/i.test(prefix)
        ? /\{([^{}]*)\}/
        : scripting && quote === '"'
          ? /(?:#\{|(?=\$))(\$?\w+)\}?/
          : undefined;
  const raw = /r/i.test(prefix) || (scripting && quote === "'");
  return (interpolation ? body.split(interpolation) : [body]).map((part, at) =>
    raw || at % 2 === 1 ? part : decodeEscapes(part, '"\'`$'),
  );
}

export function readSource(text: string, language: Language): Source {
  const strings: string[][] = [];
  const code = text.replace(tokenPattern(language), (token) =>
    /^[#/]/.test(token) ? ' ' : `#${strings.push(stringParts(token, language)) - 1}#`,
  );
  return { code, strings };
}

/** Splits at `separators` outside brackets. It stops at a closing bracket that has no opening one, or at one of `stops`. */
export function splitOutside(text: string, separators: string, start: number = 0, stops: string = ''): string[] {
  const parts: string[] = [];
  let depth = 0;
  let from = start;
  let at = start;
  for (let letter; (letter = text[at]) !== undefined; at++) {
    if ('([{'.includes(letter)) depth++;
    else if (')]}'.includes(letter) ? --depth < 0 : depth === 0 && stops.includes(letter)) break;
    else if (depth === 0 && separators.includes(letter)) {
      parts.push(text.slice(from, at));
      from = at + 1;
    }
  }
  return [...parts, text.slice(from, at)].map((part) => part.trim()).filter((part) => part !== '');
}

/** The expression that ends just before `end`, such as `Path(a).parent` before `.write_text`. */
export function expressionBefore(code: string, end: number): string {
  let depth = 0;
  let at = end;
  for (let letter; (letter = code[at - 1]) !== undefined; at--) {
    if (')]'.includes(letter)) depth++;
    else if ('(['.includes(letter) ? --depth < 0 : depth === 0 && !/[\w.$#]/.test(letter)) break;
  }
  return code.slice(at, end);
}
