import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { buildIndex } from '../../catalog/functions/search-index/build-index.js';
import { openIndex } from '../../catalog/functions/search-index/open-index.js';
import { findFunctions } from '../../catalog/functions/search/find-functions.js';
import { scratchFolder } from './files.js';

export const treeAt = (root, ms = 60_000) => ({ root, stateDir: `${root}/.preflight/state`, timeLeft: () => ms });

export const indexFile = (root) => `${root}/.preflight/state/cache/search-index.bin`;

export const indexTree = (root, onProgress = () => {}) => buildIndex(treeAt(root), onProgress);

/** As `preflight find` does it: with the index, if there is one. */
export const find = async (root, name, query = {}) =>
  findFunctions({
    ...treeAt(root),
    index: 'index' in query ? undefined : await openIndex(treeAt(root), 'names'),
    name,
    limit: 10,
    folder: '.',
    ...query,
  });

/** A PATH on which git runs the shell command `action` in place of any call that has the argument `word`. */
export function pathWhereGit(word, action) {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const folder = scratchFolder({
    git: `#!/bin/sh\nfor word; do [ "$word" = ${word} ] && ${action}; done\nexec "${real}" "$@"\n`,
  });
  chmodSync(`${folder}/git`, 0o755);
  return `${folder}:${process.env.PATH}`;
}
