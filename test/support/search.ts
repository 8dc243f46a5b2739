import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { Catalog, findByName, refreshIndex } from '../../catalog/functions/catalog.lazy.js';
import { scratchFolder } from './files.js';

export const treeAt = (root, ms = 60_000) => ({ root, stateDir: `${root}/.preflight/state`, timeLeft: () => ms });

export const indexFile = (root) => `${root}/.preflight/state/cache/search-index.bin`;

export const indexTree = (root, onProgress) => refreshIndex(treeAt(root), onProgress);

/** By name. `query` may also replace parts of the tree: with another `stateDir`, there is no index. */
export const find = async (root, name, query = {}) =>
  findByName(await Catalog.open({ ...treeAt(root), ...query }), { name, limit: 10, ...query });

/** A PATH on which git runs the shell command `action` in place of any call that has the argument `word`. */
export function pathWhereGit(word, action) {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const folder = scratchFolder({
    git: `#!/bin/sh\nfor word; do [ "$word" = ${word} ] && ${action}; done\nexec "${real}" "$@"\n`,
  });
  chmodSync(`${folder}/git`, 0o755);
  return `${folder}:${process.env.PATH}`;
}
