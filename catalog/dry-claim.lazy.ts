import { openClaimedFile, type SourceTree } from './functions/claimed-file.js';
import { claimName, dryLine, endsWith, nameParts, ownName, type OtherKind, type Outline } from './functions/outline.js';
import { followReExports } from './functions/re-exports.js';
import { outlineSource } from './functions/source-file.js';
import { nearNames } from './near-names.js';
import { clip } from './text.js';

export interface DryClaim extends SourceTree {
  /** As written in the sheet, quotes and a `:42` already removed: relative, `./x`, with backslashes, or absolute. */
  file: string;
  /** `name` or `Class.name`. */
  name: string;
}

/** `problem` is a sentence or two for the agent: the cause, then hints as ready `DRY:` lines. */
export type DryResult = { holds: true } | { holds: false; problem: string };

const MAX_PROBLEM_LENGTH = 450;
const MAX_HINTS = 3;

const NOT_A_FUNCTION: Record<OtherKind, string> = {
  import: 'is only imported',
  type: 'is a type, not a function,',
  signature: 'is only a signature, with no body,',
  class: 'is a class, not a function or method,',
  value: 'is a plain value, not a function,',
};

/** The file's functions that the name may have meant: a class's methods, or near names. */
function namesNearby({ functions }: Outline, parts: string[]): string[] {
  const name = parts.at(-1) ?? '';
  const members = functions.filter(({ path }) => path.at(-2) === name);
  const near = nearNames(name, functions.map(ownName), MAX_HINTS).flatMap((own) => functions.filter((found) => ownName(found) === own));
  return [...members, ...near].map(claimName);
}

async function refuse(claim: DryClaim, cause: string, nearby: string[] = []): Promise<DryResult> {
  const word = nameParts(claim.name).at(-1) ?? '';
  const pointer = `Search with: npx preflight find ${/^\w{1,60}$/.test(word) ? word : 'NAME'}`;
  const hints = [...new Set(nearby)].slice(0, MAX_HINTS);
  const text = (): string => (hints.length > 0 ? `${cause} Did you mean:\n${hints.join('\n')}\n${pointer}` : `${cause} ${pointer}`);
  while (hints.length > 1 && text().length > MAX_PROBLEM_LENGTH) hints.pop();
  return { holds: false, problem: text() };
}

export async function checkDryClaim(claim: DryClaim): Promise<DryResult> {
  const opened = openClaimedFile(claim, claim.file);
  if (opened.file === undefined) return refuse(claim, `${clip(claim.file, 120)} ${opened.cause}.`);
  const { file, path, text } = opened;
  const { outline, cause } = await outlineSource(path, text);
  if (!outline) return { holds: false, problem: `${file} ${cause}, so its functions can't be checked. Name a function in another file.` };

  const parts = nameParts(claim.name);
  if (outline.functions.some((found) => endsWith(found.path, parts))) return { holds: true };
  const trail = await followReExports(claim, path, outline, parts);
  if (trail.found) return { holds: true };

  const name = clip(claim.name, 60);
  const kind = outline.others.get(parts.at(-1) ?? '');
  const absence = kind ? `${name} ${NOT_A_FUNCTION[kind]} in ${file}.` : `${file} declares no function ${name}.`;
  const nearby = namesNearby(outline, parts).map((near) => dryLine(file, near));
  return refuse(claim, trail.obstacle ? `${file} does not declare ${name} itself, and ${trail.obstacle}.` : absence, nearby);
}
