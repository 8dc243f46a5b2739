import * as z from 'zod/mini';
import type { Payload } from './adapter.js';

/** Hosts send null or leave a field out as they please. */
export const optionalText = (): z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniString<string>>> => z.nullish(z.string());

/** Throws with the name of the first field that doesn't fit. */
export function readPayload<Schema extends z.ZodMiniType>(schema: Schema, payload: Payload): z.output<Schema> {
  const { data, error } = schema.safeParse(payload);
  if (error) throw new Error(`the field "${error.issues[0]?.path.join('.')}" is missing or of the wrong type`);
  return data;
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
export const lastNumberIn = (text: string, pattern: RegExp): number | undefined => numberOf([...text.matchAll(pattern)].at(-1)?.[1]);
