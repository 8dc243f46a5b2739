import type { Token } from 'markdown-it';
import { NEXT_DRY_TARGET, parseDryTarget, type DryTarget } from './dry-target.js';

export interface CardPath {
  /** Relative to the project's root. `!` in front excludes. */
  glob: string;
  line: number;
}

export interface CardReuse {
  /** Undefined unless the text has the form `file :: name`. */
  target: DryTarget | undefined;
  text: string;
  line: number;
}

export interface CardLines {
  paths: CardPath[];
  reuse: CardReuse[];
}

export interface LabelledLine {
  label: 'paths' | 'reuse';
  value: string;
  line: number;
}

const MAX_LINE_LENGTH = 20_000;
const MARKS = /^(?:[\s>\u2022\u200b]|(?:[-+*]|\d{1,3}[.)])\s|\[[ x]\]){0,40}/i;
const LABEL = /^([*_`]{0,4})(paths?|re-?use)([*_`]{0,4})\s*[:\uff1a](.*)$/i;
const ITEM = /^[\s>]*(?:[-+*\u2022]|\d{1,3}[.)])\s/;
const NOTHING = /^$|^[`_*]{0,3}(?:none|n\/a|todo|tbd|-|\.\.\.|<[^<>]*>.*)[`_*.]{0,4}(?: +[-(\u2013\u2014].*)?$/i;

/** Without the marks that `**Paths:** x` closes after the colon, or `**Paths: x**` at the end of the line. */
function labelled(text: string): Omit<LabelledLine, 'line'> | undefined {
  const [, opened = '', label, closed, rest = ''] = LABEL.exec(text.replace(MARKS, '')) ?? [];
  if (!label) return undefined;
  const closing = closed ? '' : [...opened].reverse().join('');
  let value = rest.replace(/(?:<br ?\/?>|\\)\s*$/, '').trim();
  if (closing && rest.startsWith(closing)) value = value.slice(closing.length);
  else if (closing && value.endsWith(closing)) value = value.slice(0, -closing.length);
  return { label: /^p/i.test(label) ? 'paths' : 'reuse', value: value.trim() };
}

/** The numbers of the lines of a block that a reader takes for text: not a fence, and not an indented example of a card. */
export function proseLines({ type, content }: Token, first: number): number[] {
  if (type === 'fence' || (type === 'code_block' && /^\s*#{1,6} /m.test(content))) return [];
  const visible = content.replace(/<!--.*?(?:-->|$)|<pre\b.*?(?:<\/pre>|$)/gs, (hidden) => hidden.replace(/.+/g, ''));
  return visible.split('\n').flatMap((text, index) => (text.trim() ? [first + index] : []));
}

/** A value runs on after a comma, and a bare label takes the list, or the line, under it. */
function runsOn(last: LabelledLine, text: string, isNextLine: boolean, inList: boolean): boolean {
  const isItem = ITEM.test(text);
  const value = text.replace(MARKS, '');
  if (/^[*_`]*[\p{L} ]+[*_`]*:(?!:)/u.test(value)) return false;
  if (last.value === '' || (inList && isItem)) return isItem || isNextLine;
  return isNextLine && (last.value.endsWith(',') || (inList && /^\S+$|::/.test(value)));
}

/** The `Paths:` and `Reuse:` lines among the lines with these `numbers`. */
export function labelledLines(lines: string[], numbers: number[]): LabelledLine[] {
  const found: LabelledLine[] = [];
  let last: LabelledLine | undefined;
  let inList = false;
  for (const line of numbers) {
    const text = (lines[line - 1] ?? '').slice(0, MAX_LINE_LENGTH).replace(/<!--.*?(?:-->|$)/g, '');
    const own = labelled(text);
    if (own) [last, inList] = [{ ...own, line }, own.value === ''];
    else if (last && line <= last.line + 2 && runsOn(last, text, line === last.line + 1, inList))
      last = lines[line - 2]?.startsWith('#') ? undefined : { ...last, value: text.replace(MARKS, '').trim(), line };
    else last = undefined;
    if (last && !NOTHING.test(last.value)) found.push(last);
  }
  return found;
}

// A code span, a link's text, or what stands between commas. Commas in braces belong to the glob.
const GLOB = /!?`[^`]+`|\[[^\]]+\]\([^()]*\)|(?:\{[^{}]*\}|[^,;\uff0c`])+/g;
const REMARK = /\s+(?:[-\u2013\u2014#]+\s.*|\([^()]*\)\.?(?=\s*(?:[,;]|$)))/g;

export function pathsOf({ value, line }: LabelledLine): CardPath[] {
  const parts = (value.replace(REMARK, '').match(GLOB) ?? []).map((part) => part.trim());
  // Beside globs in backticks, plain words such as "and" are prose.
  const meant = value.includes('`') ? parts.filter((part) => /[`/]|\w\.\w/.test(part)) : parts;
  return meant
    .flatMap((part) =>
      part.includes('`') ? [part] : part.split(/(?<=\*|\/)\s+(?:and\s+)?|\s+and\s+(?=\S*\/)|^and\s+/),
    )
    .map((part) =>
      part
        .replace(/^\[([^\]]+)\]\([^()]*\)$/, '$1')
        .replace(/[`"\u201c\u201d]|^'|'$|(?<=[\w*/])\.$/g, '')
        .replace(/\\(?=[*_]\\\*|_)|(?<=[/*])\\(?=\*)/g, '')
        .trim(),
    )
    .filter(Boolean)
    .map((glob) => ({ glob: /^\.\/?$/.test(glob) ? '**' : glob, line }));
}

export const reuseOf = ({ value, line }: LabelledLine): CardReuse[] =>
  value.split(NEXT_DRY_TARGET).map((text) => ({ target: parseDryTarget(text), text, line }));
