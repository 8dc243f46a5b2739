import { compileGlobs } from '../../base/compile-globs.js';
import { allRules, FreshLoader } from '../../catalog/rules/all-rules.js';
import { IndexLoader } from '../../catalog/rules/index-loader.js';
import { pickRules } from '../../catalog/rules/pick-rules.js';
import { scratchFolder } from './files.js';

/** Stands for text that no other file has, since copies count once. */
export const TEXT = '<text>';

export const withFrontmatter = (lines, body = TEXT) => `---\n${lines}\n---\n${body}\n`;

export const ownTexts = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [
      file,
      typeof text === 'string' ? text.replace(TEXT, `The rule in ${file}.`) : text,
    ]),
  );

export const ruleProject = (files = {}) => scratchFolder(ownTexts(files));

export function picks(root, files, targets = [], { stateDir = `${root}/.state`, thorough, ...options } = {}) {
  const list = { files: compileGlobs(files), scoped: true, always: true, maxBytes: 60_000, targets, ...options };
  return pickRules(new IndexLoader({ root, stateDir }, thorough), [list]);
}

export const filesOf = (picked) => picked.map(({ found }) => found.file);

/** The files that are asked for, then those that are left out. */
export async function rank(...query) {
  const { asked, leftOut } = await picks(...query);
  return filesOf([...asked, ...leftOut]);
}

/** Each fault as a sentence. `files` need only lead to the folders below the root. */
export async function faultsIn(root, files = []) {
  const rules = await allRules(new FreshLoader({ root, stateDir: `${root}/.state` }), files);
  return rules.flatMap(({ file, notes }) => notes.faults.map((fault) => `${file} ${fault}`));
}
