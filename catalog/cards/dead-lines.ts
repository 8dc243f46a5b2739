import { posix } from 'node:path';
import type { CardPath, CardReuse } from './card-lines.js';
import type { Link } from './hub-links.js';
import { placesOf } from './moved-symbol.js';
import type { SourceTree } from '../functions/claimed-file.js';
import { checkDryClaim } from '../functions/dry-claim.lazy.js';
import { compileGlobs, globProblem } from '../../base/compile-globs.js';
import { matchesGlobs } from '../../base/globs.js';
import { nearNames } from '../../base/near-names.js';
import { baseName, resolvePath, statOf } from '../../base/paths.js';
import { clip } from '../../base/text.js';

/** The project, with its files relative to the root. */
export interface HubTree extends SourceTree {
  files: string[];
}

export interface Fault {
  message: string;
  fix: string;
}

function matchesAny({ root, files }: HubTree, glob: string): boolean {
  const globs = compileGlobs([glob]);
  const base = globs.include[0]?.base ?? '';
  // Git still lists a file that was just deleted, and lists a submodule without its files.
  return files.some((file) => (matchesGlobs(globs, file) || base.startsWith(`${file}/`)) && statOf(`${root}/${file}`));
}

/** Where a file or folder that is gone may be now: the only one of its name, or else a near path. */
function likelyPlace({ root, files }: HubTree, path: string): string | undefined {
  const places = new Set(files);
  for (const place of places) if (place.includes('/')) places.add(posix.dirname(place));
  const exists = (place: string): boolean => place !== path && statOf(`${root}/${place}`) !== undefined;
  const namesakes = [...places].filter((place) => baseName(place) === baseName(path) && exists(place));
  if (namesakes.length === 1) return namesakes[0];
  const siblings = [...places].filter((place) => posix.dirname(place) === posix.dirname(path) && exists(place));
  const [near] = nearNames(baseName(path), siblings.map(baseName), 1);
  return near ? posix.join(posix.dirname(path), near) : nearNames(path, namesakes, 1)[0];
}

export function pathFault(tree: HubTree, hub: string, { glob }: CardPath): Fault | undefined {
  const problem = globProblem(glob);
  if (problem) return { message: `Paths: ${clip(problem, 200)}.`, fix: 'Write a simpler glob.' };
  if (glob.startsWith('!') || matchesAny(tree, glob)) return undefined;
  const message = `Paths: ${clip(glob, 120)} matches no file.`;
  const [, start = '', rest = ''] = /^(?:\.?\/)?(.*?)((?:\/[^/]*[*?{].*)?\/?)$/.exec(glob) ?? [];
  const guesses = [posix.join(posix.dirname(hub), glob), `**/${glob}`];
  const guess = [guesses[0], `${likelyPlace(tree, start) ?? start}${rest}`, guesses[1]].find(
    (each) => each && !globProblem(each) && matchesAny(tree, each),
  );
  const rule = "Globs start at the project's root, and commas separate them.";
  return { message, fix: guess ? `Did you mean ${guess}?` : `Correct or remove it. ${rule}` };
}

export async function reuseFault(tree: HubTree, { target, text }: CardReuse): Promise<Fault | undefined> {
  if (!target)
    return { message: `"Reuse: ${clip(text)}" names no file and function.`, fix: 'Write Reuse: <file> :: <name>' };
  const result = await checkDryClaim({ ...tree, ...target, symbols: true });
  if (result.holds) return undefined;
  const [cause = ''] = result.problem.split(/ Did you mean:\n| Search with: | Name one in another file/);
  const hinted = [...result.problem.matchAll(/^DRY: (.+)/gm)].map(([, place = '']) => place);
  const exact = hinted.filter((place) => place.endsWith(` :: ${target.name}`));
  const moved = exact.length > 0 ? exact : await placesOf(tree, target);
  const lines = (moved.length > 0 ? moved : hinted).map((place) => `Reuse: ${place}`).join(' or ');
  return {
    message: `Reuse: ${clip(target.name, 60)} is not there. ${cause}`,
    fix:
      moved.length > 0
        ? `Write ${lines}`
        : lines
          ? `Did you mean ${lines}`
          : 'Name what replaced it, or remove the line.',
  };
}

export function linkFault(tree: HubTree, hub: string, { path }: Link): Fault | undefined {
  const folder = posix.dirname(hub);
  // On GitHub and GitLab, a leading slash is the repository's root.
  const file = path.startsWith('/') ? path.slice(1) : posix.join(folder, path);
  if (statOf(resolvePath(tree.root, file))) return undefined;
  const place = statOf(`${tree.root}/${path}`) ? path : likelyPlace(tree, file.replace(/\/$/, ''));
  return {
    message: `The link to ${clip(path, 120)} leads to no file.`,
    fix: place ? `Did you mean ${posix.relative(`/${folder}`, `/${place}`)}?` : 'Correct or remove it.',
  };
}
