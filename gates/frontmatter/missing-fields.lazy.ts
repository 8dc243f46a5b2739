import { parseFrontmatter } from '../../base/markdown/frontmatter.lazy.js';

/** Each required field's name, with its hint or `''`. */
export type RequiredFields = Map<string, string>;

/** `metadata.type` is a field of that very name, or `type` under `metadata`. */
function fieldAt(value: unknown, name: string): unknown {
  if (typeof value !== 'object' || value === null) return undefined;
  const fields = new Map(Object.entries(value));
  const dot = name.indexOf('.');
  return fields.has(name) || dot < 0 ? fields.get(name) : fieldAt(fields.get(name.slice(0, dot)), name.slice(dot + 1));
}

function isEmpty(value: unknown): boolean {
  // The values of a `.mdc` file are all text.
  if (typeof value === 'string') return /^\s*(\[\s*\]\s*)?$/.test(value);
  return value === null || (typeof value === 'object' && !(value instanceof Date) && Object.keys(value).length === 0);
}

const lacks = (fields: unknown, name: string): boolean =>
  fieldAt(fields, name) === undefined || isEmpty(fieldAt(fields, name));

const template = (fields: [string, string][]): string[] =>
  fields.map(([name, hint]) => `${name}: <${hint || 'value'}>`);

/** What is wrong with the text's frontmatter, and how to mend it. It completes a sentence that starts with the file's name. */
export function frontmatterFault(text: string, path: string, required: RequiredFields): string | undefined {
  const { present, fields, cause } = parseFrontmatter(text, path);
  const all = [...required];
  if (cause?.includes('not valid YAML'))
    return `${cause}. Mend that line. A value that holds ": " or starts with a symbol needs quotes.`;
  if (cause || !present)
    return [`${cause ?? 'has no frontmatter'}. The file must start with:`, '---', ...template(all), '---'].join('\n');
  const lacking = all.filter(([name]) => lacks(fields, name));
  if (lacking.length === 0) return undefined;
  const lines = lacking.map(
    ([name, hint]) => `- ${name} is ${fieldAt(fields, name) === undefined ? 'missing' : 'empty'}${hint && `: ${hint}`}`,
  );
  return ['needs more in its frontmatter:', ...lines].join('\n');
}

interface Judged {
  text: string;
  required: RequiredFields;
}

/** The fault of `now`, leaving out the fields that were already wanting `before`. */
export function addedFault(path: string, now: Judged, before: Judged | undefined): string | undefined {
  const old = before && parseFrontmatter(before.text, path).fields;
  const required = new Map([...now.required].filter(([name]) => !(before?.required.has(name) && lacks(old, name))));
  return required.size > 0 ? frontmatterFault(now.text, path, required) : undefined;
}
