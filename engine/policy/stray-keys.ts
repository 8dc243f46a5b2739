import { getNodePath, type Node } from 'jsonc-parser';
import type { core } from 'zod/mini';
import { isRecord, type JsonPath } from '../../base/jsonc.js';
import { nearNames } from '../../base/near-names.js';

type JsonSchema = core.JSONSchema.BaseSchema;

export interface ConfigProblem {
  path: JsonPath;
  text: string;
}

const asSchema = (part: unknown): JsonSchema | undefined => (isRecord(part) ? part : undefined);

// Slips that spelling distance misses: MAX_DENY, required_reads, a swapped pair of letters.
const letters = (key: string): string => [...key.toLowerCase().replace(/[-_ ]/g, '')].sort().join('');

function unknownKey(key: string, known: string[], path: JsonPath): ConfigProblem {
  const near = known.find((name) => letters(name) === letters(key)) ?? nearNames(key, known)[0];
  const hint = near ? `Did you mean "${near}"?` : `Known here: ${known.join(', ')}.`;
  return { path: [...path, key], text: `unknown key "${key}" is ignored. ${hint}` };
}

/** Deletes from `value` the keys that the schema lacks, and says for each which one was likely meant. */
export function removeUnknownKeys(
  value: unknown,
  schema: JsonSchema | undefined,
  path: JsonPath = [],
): ConfigProblem[] {
  if (!schema || typeof value !== 'object' || value === null) return [];
  if (schema.anyOf) {
    const fitting = schema.anyOf.filter(({ type }) => type === (Array.isArray(value) ? 'array' : 'object'));
    return fitting.length === 1 ? removeUnknownKeys(value, fitting[0], path) : [];
  }
  if (!isRecord(value))
    return (value as unknown[]).flatMap((item, index) =>
      removeUnknownKeys(item, asSchema(schema.items), [...path, index]),
    );
  const { properties, additionalProperties } = schema;
  return Object.keys(value).flatMap((key) => {
    const inner = asSchema(properties && Object.hasOwn(properties, key) ? properties[key] : additionalProperties);
    if (inner || !properties) return removeUnknownKeys(value[key], inner, [...path, key]);
    delete value[key];
    return unknownKey(key, Object.keys(properties), path);
  });
}

/** Keys given twice in one object, where JSON silently keeps the last. */
export function repeatedKeys(node: Node): ConfigProblem[] {
  const children = node.children ?? [];
  const keys = node.type === 'object' ? children.map((property) => String(property.children?.[0]?.value)) : [];
  const repeated = new Set(keys.filter((key, index) => keys.indexOf(key) < index));
  const here = [...repeated].map((key) => ({
    path: [...getNodePath(node), key],
    text: `"${key}" is given twice; only the last counts.`,
  }));
  return [...here, ...children.flatMap(repeatedKeys)];
}
