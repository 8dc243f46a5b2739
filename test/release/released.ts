// What the release offered is stored as lists of lines. A later release may add lines, but must lose none.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PACKAGE_ROOT = join(import.meta.dirname, '../..');
export const RELEASE = join(PACKAGE_ROOT, 'test/fixtures/release-0.1.0');

const { PATH, SystemRoot, TMPDIR, XDG_CACHE_HOME, XDG_CONFIG_HOME } = process.env;
/** For child processes, so that the developer's proxy, collector settings and Node options stay out. */
export const PLAIN_ENV = { PATH, SystemRoot, TMPDIR, XDG_CACHE_HOME, XDG_CONFIG_HOME };

export const released = (file) => JSON.parse(readFileSync(join(RELEASE, file), 'utf8'));

export const missingFrom = (today, releasedLines) => releasedLines.filter((line) => !today.includes(line));

/** Lines such as `.hosts[].file: string`. A null has no type, so it stands as its path alone. */
export function jsonKeys(value, path = '') {
  if (value === null) return [path];
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => jsonKeys(item, `${path}[]`))];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, item]) => jsonKeys(item, `${path}.${key}`))];
}

/** What a JSON schema accepts, and its defaults, as lines such as `.maxDeny: integer` and `.maxDeny defaults to 6`. */
export function configKeys(schema, path = '') {
  const { type, anyOf = [], items, properties = {}, required = [], additionalProperties: others } = schema;
  return [
    ...(schema.enum?.map((value) => JSON.stringify(value)) ?? [type ?? []].flat()).map((kind) => `${path}: ${kind}`),
    ...('default' in schema ? [`${path} defaults to ${JSON.stringify(schema.default)}`] : []),
    ...anyOf.flatMap((choice) => configKeys(choice, path)),
    ...(items ? configKeys(items, `${path}[]`) : []),
    ...(others ? configKeys(others, `${path}.*`) : []),
    ...Object.entries(properties).flatMap(([key, property]) => [
      ...(required.includes(key) ? [] : [`${path}.${key} is optional`]),
      ...configKeys(property, `${path}.${key}`),
    ]),
  ];
}

/** The flags in a command's help, such as `--json`, or `--host VALUE` for one that takes a value. */
export const flagsIn = (help) =>
  [...help.matchAll(/^ +(--[\w-]+)( \S)?/gm)].map(([, flag, value]) => (value ? `${flag} VALUE` : flag));
