import type { Payload } from './adapter.js';

// Every field that matters is optional text. Checking that with zod took 4% of a whole call.

export const wrongField = (key: string): Error => new Error(`the field "${key}" is missing or of the wrong type`);

/** The first of `keys` that holds text. Hosts send null or "" or leave a field out as they please; any other type throws. */
export function textField(payload: Payload, ...keys: string[]): string | undefined {
  const key = keys.find((name) => (payload[name] ?? '') !== '');
  if (key !== undefined && typeof payload[key] !== 'string') throw wrongField(key);
  return key && (payload[key] as string);
}

/** A part of a payload as an object. Some hosts send it as JSON in a string. */
export function fieldsOf(value: unknown): Payload {
  if (typeof value === 'object' && value !== null) return value as Payload;
  try {
    return typeof value === 'string' && value.startsWith('{') ? (JSON.parse(value) as Payload) : {};
  } catch {
    return {};
  }
}

export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function numberOf(value: unknown): number | undefined {
  const number = typeof value === 'string' && value !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? Math.trunc(number) : undefined;
}

/** The number that the last match of a global `pattern` captures. A command's own output comes before the host's note. */
export const lastNumberIn = (text: string, pattern: RegExp): number | undefined =>
  numberOf([...text.matchAll(pattern)].at(-1)?.[1]);

/** The text in a tool's result, which may be a string, a list of parts or an object around either. */
export function resultText(result: unknown): string {
  if (Array.isArray(result)) return result.map(resultText).join('\n');
  if (typeof result !== 'object' || result === null) return textOf(result) ?? '';
  const { text, content, output, task } = result as Payload;
  return resultText(text ?? content ?? output ?? task);
}
