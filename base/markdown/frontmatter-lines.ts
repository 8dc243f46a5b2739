// Cursor's rule files look like YAML but often aren't (`globs: *.ts`, `description: a: b #1`), so they are read by line.

const FIELD = /^["']?([\w.-]+)["']?\s*[:：](.*)$/s;
const LIST_ITEM = /^-(?:\s+|$)/;
const BLOCK_MARK = /^[|>][+-]?$/;
const CLOSING_QUOTE: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’', '`': '`' };

function unquote(text: string): string {
  const closing = CLOSING_QUOTE[text.charAt(0)];
  if (!closing || text.length < 2 || !text.endsWith(closing)) return text;
  const inner = text.slice(1, -1);
  if (inner.replace(/\\.|''/g, '').includes(closing)) return text;
  if (closing === '"') return inner.replace(/\\(["\\])/g, '$1');
  return closing === "'" ? inner.replaceAll("''", "'") : inner;
}

function fieldValue([first = '', ...more]: string[]): string | string[] {
  if (BLOCK_MARK.test(first)) return more.join('\n');
  if ((first === '' || first.startsWith('#')) && LIST_ITEM.test(more[0] ?? ''))
    return more.map((line) => line.replace(LIST_ITEM, ''));
  return unquote([first, ...more].join('\n').trim());
}

/** A gray-matter engine. A value is the text after its key, unquoted, or the raw items of a block list. */
export function parseLines(source: string): Record<string, string | string[]> {
  const fields = new Map<string, string[]>();
  const lines = source.split('\n').filter((line) => !/^\s*(#|$)/.test(line));
  const margin = lines[0]?.search(/\S/) ?? 0;
  let current: string[] = [];
  for (const line of lines) {
    // One stray space is a slip. A deeper indent continues the value above.
    const [, name, value = ''] = (line.search(/\S/) <= margin + 1 && FIELD.exec(line.trim())) || [];
    if (name) fields.set(name, (current = [value.trim()]));
    else current.push(line.trim());
  }
  return Object.fromEntries([...fields].map(([name, parts]) => [name, fieldValue(parts)]));
}

/** Splits on commas and line ends, except inside braces, brackets and parentheses. */
function splitItems(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const character of text) {
    if ('{[('.includes(character)) depth++;
    else if ('}])'.includes(character)) depth = Math.max(0, depth - 1);
    items.push(character === '\n' || (character === ',' && depth === 0) ? '' : items.pop() + character);
  }
  return items;
}

/** The items of a value from `parseLines`: `a, b`, `"a","b"`, `[a, b]` or a block list. */
export function listItems(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listItems);
  if (typeof value !== 'string') return [];
  const text = unquote(value.replace(/(^|\s)#.*/g, '').trim());
  // `[id]/page.[jt]s` is a glob, not a list.
  const isList = text.startsWith('[') && text.endsWith(']') && !/^\[[\w.-]*\]./.test(text);
  // `*.ts *.tsx` and `*.ts; *.tsx` are two globs, and `*.{ts, tsx}` means no space.
  const spaced = (isList ? text.slice(1, -1) : text).replace(/(?<=[\w*}]);? ?(?<=[; ])(?=\*)/g, ',');
  const items = splitItems(spaced).map((item) =>
    unquote(item.trim())
      .replace(/^["']|["']$/g, '')
      .replace(/, +/g, ',')
      .trim(),
  );
  return items.filter((item) => !['', 'null', '~'].includes(item));
}
