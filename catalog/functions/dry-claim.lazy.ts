import { openClaimedFile, type SourceTree } from './claimed-file.js';
import {
  bestNamed,
  claimName,
  dryLine,
  nameParts,
  ownName,
  type Declared,
  type OtherKind,
  type Outline,
} from './outline.js';
import { followReExports } from './re-exports.js';
import { outlineSource } from './source-file.js';
import { nearNames } from '../../base/near-names.js';
import { clip, escapePattern } from '../../base/text.js';
import { ownCommand } from '../../state/own-command.js';

export interface DryClaim extends SourceTree {
  /** As written in the sheet, quotes and a `:42` already removed: relative, `./x`, with backslashes, or absolute. */
  file: string;
  /** `name` or `Class.name`. */
  name: string;
  /** A class, a type or a top-level constant holds too. */
  symbols?: boolean;
  /** A path as a message should give it. */
  show?(path: string): string;
  /** Hears why the search for hints may have missed something. */
  onCutShort?(reason: string): void;
}

/** Where a claim's declaration really is: behind a barrel, in another file. `file` is relative to the root; lines count from 1. */
export interface DeclarationPlace {
  file: string;
  line: number;
  endLine: number;
}

/** `problem` is a sentence or two for the agent: the cause, then hints as ready `DRY:` lines. */
export type DryResult = { holds: true; declaration: DeclarationPlace } | { holds: false; problem: string };

const MAX_PROBLEM_LENGTH = 450;
const MAX_HINTS = 3;
const LARGE_SOURCE = 500_000;
const MAX_ALIASES = 20;

const NOT_A_FUNCTION: Record<OtherKind, string> = {
  import: 'is only imported',
  type: 'is a type, not a function,',
  signature: 'is only a signature, with no body,',
  class: 'is a class, not a function or method,',
  value: 'is a plain value, not a function,',
};

/**
 * The whole tree of a very large file takes seconds and hundreds of megabytes. A claim needs only the statements that hold
 * half of the name (so that a slip still gets its hint), what the name is an alias of, and the re-exports.
 */
function focusOf(text: string, parts: string[]): string[] | undefined {
  if (text.length < LARGE_SOURCE) return undefined;
  const name = parts.at(-1) ?? '';
  const halves = name.length < 8 ? [] : [name.slice(0, name.length / 2), name.slice(name.length / 2)];
  const head = escapePattern(parts[0] ?? '');
  const aliases = [...text.matchAll(new RegExp(`\\b(\\w+) as ${head}\\b|\\b${head}\\s*[=:]?\\s*\\b(\\w+)[;,.(]`, 'g'))];
  return [
    ...parts,
    ...halves,
    ...new Set(aliases.slice(0, MAX_ALIASES).map((match) => match[1] ?? match[2] ?? '')),
    'export *',
  ];
}

/** The file's functions that the name may have meant: a class's methods, or near names. */
function namesNearby(functions: Declared[], parts: string[]): string[] {
  const name = parts.at(-1) ?? '';
  const members = functions.filter(({ path }) => path.at(-2) === name);
  const near = nearNames(name, functions.map(ownName), MAX_HINTS).flatMap((own) =>
    functions.filter((found) => ownName(found) === own),
  );
  return [...members, ...near].map(claimName);
}

/** `DRY:` lines for the function where it really lives or, unless `exactOnly`, for near names in other files. */
async function linesElsewhere(claim: DryClaim, near: string | undefined, exactOnly: boolean): Promise<string[]> {
  const { hintsFor } = await import('./catalog.lazy.js');
  const { hints, cutShort } = await hintsFor(claim, { name: claim.name, near, exactOnly, limit: MAX_HINTS });
  if (cutShort) claim.onCutShort?.(cutShort);
  return hints.map((found) => dryLine(found.file, found.name));
}

/** The `DRY:` line for a name that the file imports from another file of the project. */
async function importedLine(
  claim: DryClaim,
  path: string,
  { imports }: Outline,
  parts: string[],
): Promise<string | undefined> {
  const links = [...imports].map(([name, origin]) => ({ path: [name], ...origin }));
  const { found } = await followReExports(claim, path, links, parts);
  return found && dryLine(found.file, found.name);
}

function refuse(claim: DryClaim, cause: string, lines: string[] = []): DryResult {
  const word = nameParts(claim.name).at(-1) ?? '';
  const pointer = `Search with: ${ownCommand(claim)} find ${/^\w{1,60}$/.test(word) ? word : 'NAME'}`;
  const hints = [...new Set(lines)].slice(0, MAX_HINTS);
  const text = (): string =>
    hints.length > 0 ? `${cause} Did you mean:\n${hints.join('\n')}\n${pointer}` : `${cause} ${pointer}`;
  while (hints.length > 1 && text().length > MAX_PROBLEM_LENGTH) hints.pop();
  return { holds: false, problem: text() };
}

function absence({ name: written, symbols }: DryClaim, file: string, { others, errorLine }: Outline): string {
  const name = clip(written, 60);
  if (errorLine !== undefined)
    return `${file} does not parse (line ${errorLine}), so it is unknown whether it declares ${name}. Name one in another file.`;
  const kind = others.get(nameParts(written).at(-1) ?? '');
  if (symbols && kind !== 'import' && kind !== 'signature')
    return `${file} declares no function, class, type or top-level constant ${name}.`;
  return kind ? `${name} ${NOT_A_FUNCTION[kind]} in ${file}.` : `${file} declares no function ${name}.`;
}

const holdsAt = ({ file, line, endLine }: DeclarationPlace): DryResult => ({
  holds: true,
  declaration: { file, line, endLine },
});

export async function checkDryClaim(claim: DryClaim): Promise<DryResult> {
  const parts = nameParts(claim.name);
  const opened = openClaimedFile(claim, claim.file);
  if (opened.file === undefined)
    return refuse(claim, `${clip(claim.file, 120)} ${opened.cause}.`, await linesElsewhere(claim, undefined, false));
  const { file, path, text } = opened;
  const { outline, cause } = await outlineSource(path, { text }, focusOf(text, parts));
  if (!outline) return refuse(claim, `${file} ${cause}, so its functions can't be checked. Name one in another file.`);

  const offered = [...outline.functions, ...(claim.symbols ? outline.symbols : [])];
  const own = bestNamed(offered, parts);
  if (own) return holdsAt({ ...own, file });
  const { found, obstacle } = await followReExports(claim, path, outline.reExports, parts);
  if (found) return holdsAt(found);

  const name = clip(claim.name, 60);
  const nearby = namesNearby(offered, parts).map((near) => dryLine(file, near));
  const imported = await importedLine(claim, path, outline, parts);
  const elsewhere = imported ? [imported] : await linesElsewhere(claim, file, nearby.length > 0);
  // The file's own near name keeps a place, however many namesakes live elsewhere.
  const lines = [...elsewhere.slice(0, nearby.length > 0 ? MAX_HINTS - 1 : MAX_HINTS), ...nearby];
  return refuse(
    claim,
    obstacle ? `${file} does not declare ${name} itself, and ${obstacle}.` : absence(claim, file, outline),
    lines,
  );
}
