import { isExcluded, type GlobSet } from '../../base/globs.js';
import { findFiles } from './find-files.js';
import { loadRule } from './load-rule.js';

interface BrokenRule {
  /** Relative to the root. */
  file: string;
  /** Completes a sentence that starts with the file's name. */
  cause: string;
}

/** The rule files that fail to load: those of every `.cursor/rules` in the project, and the matches of `files`. */
export async function brokenRuleFiles(root: string, files?: GlobSet): Promise<BrokenRule[]> {
  const listed = (files?.patterns ?? []).map((pattern) => pattern.trim()).filter((pattern) => !pattern.startsWith('!'));
  const found = await findFiles(root, ['.cursor/rules/**/*.mdc', '**/.cursor/rules/**/*.mdc', ...listed]);
  const wanted = found.files.filter((file) => !files || !isExcluded(files, file));
  return wanted.flatMap((file) => {
    const { cause } = loadRule(`${root}/${file}`);
    return cause ? [{ file, cause }] : [];
  });
}
