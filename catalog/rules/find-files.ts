import { cleanGlob, compileGlobs } from '../../base/compile-globs.js';
import { listFiles } from '../../base/list-files.lazy.js';
import { statOf } from '../../base/paths.js';
import { WALK_MS, walkFiles, type Found } from '../../base/walk-files.lazy.js';

/** A walk also tells which folders to watch, but past this many it is too slow. */
const MAX_FOLDERS_WALKED = 100;

/** The files that match entries of `files`, sorted. It takes two seconds at most, and then gives what it has. */
export async function findFiles(root: string, patterns: string[], stateDir?: string): Promise<Found> {
  const limits = { deadline: Date.now() + WALK_MS, closed: stateDir };
  const walks = patterns.map((pattern) => {
    const glob = cleanGlob(statOf(`${root}/${pattern}`)?.isDirectory() ? pattern.replace(/\/?$/, '/') : pattern);
    return { glob, ...walkFiles(root, glob, { ...limits, maxFolders: MAX_FOLDERS_WALKED }) };
  });
  const wide = walks.filter(({ partial }) => partial).map(({ glob }) => glob);
  const query = { within: compileGlobs(wide), timeoutMs: limits.deadline - Date.now(), closed: stateDir };
  const far = (wide.length > 0 ? await listFiles(root, query) : []).filter(
    (file) => !/(^|\/)node_modules\//.test(file) && statOf(`${root}/${file}`)?.isFile(),
  );
  return {
    files: [...new Set([...walks.flatMap(({ files }) => files), ...far])].sort(),
    folders: new Map(walks.flatMap(({ folders }) => [...folders])),
    // `{A,B}.md` is expanded to plain names, which globby looks up without listing their folder.
    partial: walks.some(({ partial, folders }) => partial || folders.size === 0),
  };
}
