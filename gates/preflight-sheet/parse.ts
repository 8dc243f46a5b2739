import { NEXT_DRY_TARGET, QUOTES } from '../../catalog/cards/dry-target.js';

export { parseDryTarget, type DryTarget } from '../../catalog/cards/dry-target.js';

export interface Sheet {
  dry: string[];
  card: string[];
  ui: string[];
}

// List, quote, heading and emphasis marks, the label, and a colon of either width.
const labelled = (labels: string): RegExp =>
  new RegExp(String.raw`^((?:[-\s>*_+\x60#|\u2022\d.)]|\[[ x]\])*)(${labels})[\s*_\x60]*[:\uff1a](.*)$`, 'i');
const CLAIM = labelled('dry|card|ui');
const CONTINUATION = /^(?:\s+(?![\s`])|\s*[-*+] +)(.+)/;
const INDENTED = /^\s+[^\s`]/;

function claimValue(marks: string, rest: string): string {
  // `**DRY:** x` closes its marks after the colon, `**DRY: x**` at the end of the line.
  const opened = /[*_`]{1,3}$/.exec(marks)?.[0];
  const value = rest.trim();
  if (opened && rest.startsWith(opened)) return value.slice(opened.length).trim();
  return opened && value.endsWith(opened) && !value.slice(0, -opened.length).includes(opened)
    ? value.slice(0, -opened.length).trim()
    : value;
}

/** The UI text may run on in indented lines, or in a list under a bare label. */
function runOnText(lines: string[], start: number, shape: RegExp, next: RegExp = CLAIM): string[] {
  let end = start;
  while (shape.test(lines[end] ?? '') && ![CLAIM, next].some((label) => label.test(lines[end] ?? ''))) end++;
  return lines.slice(start, end).map((line) => line.trim());
}

/** What the claim on line `index` says. One DRY line may name several functions. */
function valuesAt(lines: string[], index: number, label: keyof Sheet, own: string): string[] {
  const next = lines[index + 1] ?? '';
  const value = own || (CLAIM.test(next) ? '' : (CONTINUATION.exec(next)?.[1]?.trim() ?? ''));
  if (label === 'card' || isPlaceholder(value) || noneReason(value) !== undefined) return [value];
  if (label === 'dry') return value.split(NEXT_DRY_TARGET);
  const more = own ? runOnText(lines, index + 1, INDENTED) : runOnText(lines, index + 2, CONTINUATION);
  return [[value, ...more].join(' ')];
}

const sheetLines = (text: string): string[] =>
  text
    .replace(/[\u00a0\u2007\u202f\u3000]/g, ' ')
    .replace(/[\u200b\ufeff]/g, '')
    .split(/\r\n?|\n/);

/** What the lines with another gate's label say. Each may run on in indented lines, and a bare label may head a list. */
export function valuesLabelled(text: string, label: string): string[] {
  const [lines, shape] = [sheetLines(text), labelled(label)];
  return lines.flatMap((line, index) => {
    const [, marks, , rest] = shape.exec(line) ?? [];
    if (marks === undefined || rest === undefined) return [];
    const own = claimValue(marks, rest);
    const more = runOnText(lines, index + 1, own ? INDENTED : CONTINUATION, shape);
    return own ? [own, ...more].join(' ') : more.map((item) => item.replace(/^[-*+] +/, ''));
  });
}

/** The claims in a sheet, wherever they stand among titles, prose and code fences. */
export function parseSheet(text: string): Sheet {
  const lines = sheetLines(text);
  const inText: Sheet = { dry: [], card: [], ui: [] };
  const inHeadings: Sheet = { dry: [], card: [], ui: [] };
  for (const [index, line] of lines.entries()) {
    const [, marks, label, rest] = CLAIM.exec(line) ?? [];
    if (marks === undefined || !label || rest === undefined) continue;
    const key = label.toLowerCase() as keyof Sheet;
    (marks.includes('#') ? inHeadings : inText)[key].push(...valuesAt(lines, index, key, claimValue(marks, rest)));
  }
  // A title such as "# UI: new toolbar" is no claim when the sheet has a real one.
  const claims = (label: keyof Sheet): string[] => (inText[label].length > 0 ? inText[label] : inHeadings[label]);
  return { dry: claims('dry'), card: claims('card'), ui: claims('ui') };
}

export const isPlaceholder = (value: string): boolean => {
  const bare = value.replace(QUOTES, '').trim();
  return (
    /^(?:todo|tbd|[-.?\u2026 ]*)$/i.test(bare) ||
    /^<[^<>]*>(?: *:: *<[^<>]*>)?$/.test(bare) ||
    /:: *<[^<>]*>$/.test(bare)
  );
};

/** For `none` or `none - <reason>`: the reason, possibly empty. Otherwise undefined. */
export function noneReason(value: string): string | undefined {
  const none =
    /^[_']*(?:none|n\/a)(?: needed| required)?[_']*(?:[.!]?$|[.:,;] | *[(\u2013\u2014]| +(?:-+|#|\/\/)|-+ )(.*)$/i.exec(
      value.replace(QUOTES, '').trim(),
    );
  if (!none) return undefined;
  const reason = (none[1] ?? '').replace(/\)$/, '').trim();
  return isPlaceholder(reason) ? '' : reason;
}
