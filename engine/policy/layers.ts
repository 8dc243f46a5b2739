import { relative } from 'node:path';
import { findNodeAtLocation } from 'jsonc-parser';
import { isRecord, parseJsonc, type JsonDocument, type JsonPath } from '../../base/jsonc.js';
import { baseName, parentFolder, portablePath, realPath, resolvePath } from '../../base/paths.js';
import type { FindExtended } from './find-extended.js';
import type { ExtendedFile, Options, PolicySource } from './policy.js';
import type { ConfigProblem } from './stray-keys.js';

/** One file of a policy. */
export interface Layer {
  path: string;
  /** For a message. */
  name: string;
  document: JsonDocument;
  raw: Options;
}

/** `faultIn` is the file to repair. */
export interface ConfigFault {
  fault: string;
  faultIn?: string;
}

const MAX_FILES = 50;
/** Each file adds to these lists. Any other list replaces the one below it. */
const JOINED = ['overrides', 'plugins'];

export const locatedIn = ({ layer, path, text }: ConfigProblem & { layer: Layer }): string =>
  `${layer.name}, line ${layer.document.lineOf(path)}: ${text}`;

/** The config and all that it extends, each file once, in the order of merging: the config itself comes last. */
export function readLayers(
  text: string,
  source: PolicySource,
  find: FindExtended,
): { layers: Layer[]; extended: ExtendedFile[] } | ConfigFault {
  const layers: Layer[] = [];
  const extended: ExtendedFile[] = [];
  const fromConfig = (path: string): string => portablePath(relative(parentFolder(source.configFile), path));
  const nameOf = (path: string): string =>
    source.scope === 'user' ? path : path === source.configFile ? baseName(path) : fromConfig(path);

  function visit(path: string, content: string, above: string[]): ConfigFault | undefined {
    const document = parseJsonc(content);
    if ('cause' in document)
      return { fault: `${nameOf(path)}, line ${document.line}: ${document.cause}.`, faultIn: path };
    const layer = { path, name: nameOf(path), document, raw: document.value as Options };
    const { extends: names = [], plugins } = layer.raw;
    const chain = [...above, path];
    for (const [index, name] of [names].flat().entries()) {
      const refuse = (problem: string): ConfigFault => ({
        fault: locatedIn({ layer, path: ['extends', index], text: `extends: ${problem}.` }),
        faultIn: path,
      });
      if (typeof name !== 'string' || !name.trim())
        return refuse('expected a path or a package name, or a list of them');
      const found = find(name, path);
      if ('cause' in found) return refuse(`"${name}" ${found.cause}`);
      const isSame = (other: string): boolean => realPath(other) === realPath(found.path);
      if (chain.some(isSame))
        return refuse(`these files extend each other: ${[...chain, found.path].map(nameOf).join(' -> ')}`);
      if (extended.length >= MAX_FILES) return refuse(`a policy may extend at most ${MAX_FILES} files`);
      extended.push({ name, by: fromConfig(path), file: fromConfig(found.path), text: found.text });
      const fault = layers.some((other) => isSame(other.path)) ? undefined : visit(found.path, found.text, chain);
      if (fault) return fault;
    }
    // A gate's file is named from the policy that lists it.
    if (above.length > 0 && Array.isArray(plugins))
      layer.raw.plugins = plugins.map((file) =>
        typeof file === 'string' && file ? fromConfig(resolvePath(parentFolder(path), file)) : file,
      );
    layers.push(layer);
    return undefined;
  }

  return visit(source.configFile, text, []) ?? { layers, extended };
}

function merged(below: unknown, above: unknown): unknown {
  if (!isRecord(below) || !isRecord(above)) return above;
  const own = Object.entries(above).map(([key, value]) => [
    key,
    merged(Object.hasOwn(below, key) && below[key], value),
  ]);
  return { ...below, ...Object.fromEntries(own) };
}

export function mergeLayers(layers: Layer[]): Options {
  const raw: Options = { ...layers.reduce((below, { raw: above }) => merged(below, above) as Options, {}) };
  const valuesOf = (key: string): unknown[] =>
    layers.map((layer) => layer.raw[key]).filter((value) => value !== undefined);
  // What is wrong in a lower file must not be hidden by a higher one: it is kept, for the schema to refuse.
  for (const key of JOINED.filter((each) => each in raw))
    raw[key] = valuesOf(key).every(Array.isArray)
      ? valuesOf(key).flat()
      : valuesOf(key).find((value) => !Array.isArray(value));
  if ('version' in raw) raw.version = valuesOf('version').find((version) => version !== 1) ?? raw.version;
  return raw;
}

/** The file that supplied the value at `path` of the merged config, and the value's path there. */
export function originOf(layers: Layer[], raw: Options, path: JsonPath): { layer: Layer; path: JsonPath } {
  const [key = '', index, ...rest] = path;
  if (JOINED.includes(String(key)) && typeof index === 'number') {
    let place = index;
    for (const layer of layers) {
      const count = (layer.raw[key] as unknown[] | undefined)?.length ?? 0;
      if (place < count) return { layer, path: [key, place, ...rest] };
      place -= count;
    }
  }
  if (path.length === 1)
    return { layer: layers.findLast((each) => each.raw[key] === raw[key]) ?? (layers.at(-1) as Layer), path };
  // A list comes whole from one file, so the search starts above its first index.
  const firstIndex = path.findIndex((part) => typeof part === 'number');
  for (let length = firstIndex < 0 ? path.length : firstIndex; length > 0; length--) {
    const layer = layers.findLast(({ document }) => findNodeAtLocation(document.tree, path.slice(0, length)));
    if (layer) return { layer, path };
  }
  return { layer: layers.at(-1) as Layer, path };
}
