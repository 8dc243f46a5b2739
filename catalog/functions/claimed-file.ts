import { readdirSync } from 'node:fs';
import { nearNames } from '../../base/near-names.js';
import { anchorPath, baseName, joinPath, parentFolder, realPath, relativeTo, statOf } from '../../base/paths.js';
import { readSource } from './source-file.js';

export interface SourceTree {
  root: string;
  stateDir: string;
  /** Milliseconds that looking beyond the named file may take. */
  timeLeft(): number;
}

/** `cause` completes a sentence that starts with the file's name. */
type Refused = { file?: undefined; cause: string };

/** `path`, which has its links resolved, relative to the root, if the project's own code can be there. */
export function projectFile({ root, stateDir }: SourceTree, path: string): { file: string } | Refused {
  const file = relativeTo(realPath(root), path);
  if (file === undefined) return { cause: 'is outside the project' };
  if (file.split('/').includes('node_modules'))
    return { cause: "is in node_modules, and DRY names the project's own code" };
  if (relativeTo(realPath(stateDir), path) !== undefined)
    return { cause: "is in the state folder, and DRY names the project's own code" };
  return { file };
}

export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** `file` with each part spelled as on disk, or undefined if some part isn't there in any letter case. */
function spellingOnDisk(root: string, file: string): string | undefined {
  const folded = (name: string): string => name.normalize().toLowerCase();
  let path = root;
  for (const part of file.split('/')) {
    const entries = entriesOf(path);
    const entry = entries.includes(part) ? part : entries.find((name) => folded(name) === folded(part));
    if (entry === undefined) return undefined;
    path = joinPath(path, entry);
  }
  return relativeTo(root, path);
}

function missingCause(root: string, path: string, file: string): string {
  const spelled = spellingOnDisk(root, file);
  if (spelled !== undefined && spelled !== file)
    return `differs in letter case or accents from the real path, ${spelled}`;
  const [near] = nearNames(baseName(path), entriesOf(parentFolder(path)), 1);
  return near ? `does not exist (${file.slice(0, -baseName(path).length)}${near} does)` : 'does not exist';
}

/** The file that a DRY line names, with its text. */
export function openClaimedFile(
  tree: SourceTree,
  written: string,
): { file: string; path: string; text: string } | Refused {
  const spelled = written.replaceAll('\\', '/');
  const path = realPath(anchorPath(tree.root, spelled));
  const place = projectFile(tree, path);
  if (place.file === undefined) {
    const isLink =
      !spelled.includes('..') &&
      relativeTo(tree.root, anchorPath(tree.root, spelled)) !== undefined &&
      !path.endsWith(spelled.replace(/^\.\//, ''));
    return isLink ? { cause: `is a link to a file that ${place.cause}` } : place;
  }
  if (!statOf(path)) return { cause: missingCause(realPath(tree.root), path, place.file) };
  // Where the file system ignores case, the wrong spelling opens the file too.
  const tail = spelled.slice(-place.file.length);
  if (tail !== place.file && tail.toLowerCase() === place.file.toLowerCase())
    return { cause: `differs in letter case from the real path, ${place.file}` };
  const source = readSource(path);
  return source.problem ? { cause: source.cause } : { file: place.file, path, text: source.text };
}
