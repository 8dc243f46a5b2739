import { applyEdits, createScanner, findNodeAtLocation, modify, type FormattingOptions, type Node } from 'jsonc-parser';
import { LINE_KEYS, ourHooks, type OurHook } from './hook-entries.js';
import { isRecord, parseJsonc, type JsonDocument, type JsonPath } from '../../base/jsonc.js';
import { repeatedKeys } from '../../engine/policy/stray-keys.js';
import type { Registration } from '../adapter.js';
import { HOST_NAMES } from '../index.js';
import { isFormerLine } from './hook-line.js';

// Edits the text of a host's settings, so that other people's hooks, comments and layout stay as they are.

/** Throws with the line and cause if the text isn't JSON. */
export function readSettings(text: string): JsonDocument {
  const document = parseJsonc(text.trim() === '' ? '{}' : text);
  if ('cause' in document) throw new Error(`line ${document.line}: ${document.cause}`);
  return document;
}

function valueAt({ value }: JsonDocument, path: JsonPath): unknown {
  return path.reduce((part, key) => (part as Record<string | number, unknown> | undefined)?.[key], value);
}

function layoutOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  return { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: text.includes('\r\n') ? '\r\n' : '\n' };
}

/** Sets the value at `path`. A last index of -1 appends to a list. */
export function withValue(text: string, path: JsonPath, value: unknown): string {
  const bom = text.startsWith('\ufeff') ? '\ufeff' : '';
  const json = text.trim() === '' ? '{}\n' : text.slice(bom.length);
  return bom + applyEdits(json, modify(json, path, value, { formattingOptions: layoutOf(json) }));
}

/** The offset of a comma that is the first token from `offset`, comments aside. */
function commaFrom(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

const endOf = (node: Node): number => node.offset + node.length;

/** jsonc-parser's own removal also takes the comments around a value. */
function without(text: string, path: JsonPath): string {
  const value = findNodeAtLocation(readSettings(text).tree, path) as Node;
  const node = value.parent?.type === 'property' ? value.parent : value;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const comma = commaFrom(text, endOf(node)) ?? (previous && commaFrom(text, endOf(previous)));
  const blanked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const [before, after] = [blanked.slice(0, node.offset), blanked.slice(endOf(node))];
  // The node's own line goes with it, unless something follows that a line comment above would swallow.
  const endsLine = /^[\0 \t]*\r?\n/.test(after);
  return ((endsLine ? before.replace(/\r?\n[ \t]*$/, '') : before) + after).replace('\0', '');
}

/** Removes a hook, and the group, event and `hooks` key that it leaves empty, unless they hold a comment. */
function withoutHook(text: string, { path }: OurHook): string {
  let result = without(text, path);
  for (let length = path.length - 1; length > 0; length--) {
    const document = readSettings(result);
    const container = path.slice(0, length);
    const node = findNodeAtLocation(document.tree, container) as Node;
    const isSpentGroup = length === 3 && path.length > 3 && valueAt(document, [...container, 'hooks']) === undefined;
    const source = result.slice(node.offset, endOf(node));
    if (!(isSpentGroup || /^[[{]\s*[\]}]$/.test(source))) break;
    result = without(result, container);
  }
  return result;
}

/** Removes our hooks, or those of them that `isUnwanted` picks. */
export function removeHooks(
  text: string,
  isUnwanted: (hook: OurHook, index: number, all: OurHook[]) => boolean = () => true,
): string {
  const hook = ourHooks(readSettings(text).value).find(isUnwanted);
  return hook ? removeHooks(withoutHook(text, hook), isUnwanted) : text;
}

/** Appends entries under `hooks`, and sets the registration's other keys where the file lacks them. */
export function addHooks(text: string, { hooks, ...otherKeys }: Registration): string {
  const document = readSettings(text);
  if (!isRecord(valueAt(document, ['hooks']) ?? {}))
    throw new Error(`line ${document.lineOf(['hooks'])}: "hooks" must be an object`);
  let result = valueAt(document, ['hooks']) === null ? withValue(text, ['hooks'], {}) : text;
  for (const [key, value] of Object.entries(otherKeys))
    if (valueAt(document, [key]) === undefined) result = withValue(result, [key], value);
  for (const [event, entries] of Object.entries(hooks)) {
    const existing = valueAt(document, ['hooks', event]);
    if (existing !== undefined && !Array.isArray(existing))
      throw new Error(`line ${document.lineOf(['hooks', event])}: "${event}" must be a list`);
    for (const entry of entries) result = withValue(result, ['hooks', event, -1], entry);
  }
  return result;
}

/** An edit would go to the first of two equal keys, and the host reads the last. */
function refuseRepeatedKeys(document: JsonDocument): void {
  const path = repeatedKeys(document.tree).find((key) => key.path[0] === 'hooks' && key.path.length <= 2)?.path;
  if (path) throw new Error(`line ${document.lineOf(path)}: "${path.at(-1)}" is given twice`);
}

/** Changes an earlier release's lines where they stand, so that their entries keep their place and a timeout that was tuned. */
function withNewLines(text: string, wanted: OurHook[]): string {
  let result = text;
  for (const { event, path, hook } of ourHooks(readSettings(text).value)) {
    const line = wanted.find((other) => other.event === event)?.command;
    const isFormer = (key: string): boolean => HOST_NAMES.some((host) => isFormerLine(host, String(hook[key])));
    if (line) for (const key of LINE_KEYS.filter(isFormer)) result = withValue(result, [...path, key], line);
  }
  return result;
}

/** Makes `registration` the only hooks of ours in the file. An entry that is already right stays as it is. */
export function mergeRegistration(text: string, registration: Registration): string {
  refuseRepeatedKeys(readSettings(text));
  const wanted = ourHooks(registration);
  const sameAs =
    (hook: OurHook) =>
    (other: OurHook): boolean =>
      other.event === hook.event &&
      other.command === hook.command &&
      (other.group?.matcher ?? other.hook.matcher) === (hook.group?.matcher ?? hook.hook.matcher);
  const cleaned = removeHooks(
    withNewLines(text, wanted),
    (hook, index, all) => !wanted.some(sameAs(hook)) || all.findIndex(sameAs(hook)) < index,
  );
  const present = ourHooks(readSettings(cleaned).value).map(({ event }) => event);
  return addHooks(cleaned, {
    ...registration,
    hooks: Object.fromEntries(Object.entries(registration.hooks).filter(([event]) => !present.includes(event))),
  });
}
