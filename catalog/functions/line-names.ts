import type { Language } from './languages/language.js';

export interface LineName {
  name: string;
  /** False for `a = wrap(b)`, which holds a plain value more often than a function. */
  likely: boolean;
}

/** Longer lines are minified code or data. */
const MAX_LINE_LENGTH = 1000;

const NAME = '[\\w$\\u0080-\\uffff]+';
const MODIFIERS = '(?:(?:public|private|protected|static|override|async|get|set)\\s+)*';
const AFTER_KEYWORD = `\\bfunction[\\s*]+(?<declared>${NAME})`;
const METHOD = `(?:^|[{,;]|\\}(?!\\s*catch\\b))\\s*${MODIFIERS}[*#'"]?(?<method>(?<=['"]).+?(?=['"]\\()|${NAME}(?:-\\w+)*)['"]?\\s*(?=[(<])`;
const HELD = `(?<![\\w$\\u0080-\\uffff])(?<held>${NAME})['"]?\\s*(?=:|=(?![=>]))`;
const DECLARATION = `${AFTER_KEYWORD}|${METHOD}|${HELD}`;

const CONTROL_WORD = /^(?:if|for|while|switch|return|function|async|await|super|typeof|import)$/;
const OPENS_BODY = /\)\s*(?::[^;]*)?\{|^(?:<.*>)?\(\s*\{?\s*$|^\(\)\s*$|(?:[,<]|[:<]\s*\{)\s*$/;
const STARTS_FUNCTION =
  /^(?::.*?)?[=:]\s*(?:async\b\s*)?(?:function\b|<|\(\s*\{?\s*$|\(.*=>|[\w$]+\s*=>|\(.*(?:,|[:<]\s*\{|\)\s*:.*)\s*$)/;
const MAY_WRAP =
  /^(?::.*?)?[=:]\s*(?:\/\*.*?\*\/\s*)?(?:[\w$.]+[(<]|\(|$)|^=\s*(?!\d|(?:null|undefined|true|false)\b)[\w$.]+;?\s*$|^:.*[<({]\s*$/;

let declaration: RegExp | undefined;

/** The names that a line seems to declare as functions. A cheap guess that picks the files worth parsing. */
export function lineNames(line: string, language?: Language): LineName[] {
  if (line.length > MAX_LINE_LENGTH) return [];
  if (language?.declarationLine) {
    const name = language.declarationLine.exec(line.trim())?.slice(1).find(Boolean);
    return name ? [{ name, likely: true }] : [];
  }
  declaration ??= new RegExp(DECLARATION, 'g');
  const names: LineName[] = [];
  for (let match; (match = declaration.exec(line));) {
    const { declared, method, held } = match.groups ?? {};
    const rest = line.slice(declaration.lastIndex);
    if (declared) names.push({ name: declared, likely: true });
    else if (method && !CONTROL_WORD.test(method) && OPENS_BODY.test(rest)) names.push({ name: method, likely: true });
    else if (held && STARTS_FUNCTION.test(rest)) names.push({ name: held, likely: true });
    else if (held && MAY_WRAP.test(rest)) names.push({ name: held, likely: false });
  }
  return names;
}
