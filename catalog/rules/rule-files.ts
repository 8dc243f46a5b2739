import { isExcluded, type GlobSet } from '../../base/globs.js';
import { realPath, statOf } from '../../base/paths.js';
import { KIB, readText } from '../../base/text.js';
import { indexLoader } from './index-loader.js';
import { ruleAt, type Rule } from './rule-index.js';
import { scopedRules } from './scoped-rules.js';

interface RuleQuery {
  root: string;
  stateDir: string;
  /** The `files` option. Its `patterns` are in the order written. */
  files: GlobSet;
  scoped: boolean;
  /** The files about to be written, relative to the root. Empty at session start. */
  targets: string[];
  /** At session start: look again at globs that are too wide to check on every call. */
  refresh?: boolean;
  /** The most files to return. */
  limit?: number;
  /** Also return files that hold no text. */
  keepBlank?: boolean;
}

/** Sorts the entries of `files` into files that exist, and globs or folders to expand. */
function splitEntries(root: string, patterns: string[]): { named: Rule[]; globs: string[] } {
  const named: Rule[] = [];
  const globs: string[] = [];
  for (const pattern of patterns) {
    const file = pattern
      .trim()
      .replace(/\\(?![()[\]])/g, '/')
      .replace(/^\.?\//, '');
    if (file.startsWith('!')) continue;
    const stats = statOf(`${root}/${file}`);
    if (stats?.isFile()) named.push(ruleAt(root, file));
    else if (stats || /[*?[{\\|]/.test(file)) globs.push(file);
  }
  return { named, globs };
}

/** Such a file has nothing to show, and some read tools fail on one. A large file is taken to hold text. */
const isBlank = (path: string): boolean => readText(path, 16 * KIB).text?.trim() === '';

/** Existing files that hold text, relative to the root, best first and without repeats. */
export async function rankRuleFiles(query: RuleQuery): Promise<string[]> {
  const { files, limit, keepBlank } = query;
  const root = realPath(query.root);
  const load = indexLoader({ ...query, root });
  const { named, globs } = splitEntries(root, files.patterns);
  const { matching, unknown } = await scopedRules(root, query.scoped ? query.targets : [], load);
  const matches = globs.length > 0 ? await load({ globs, exclude: files.exclude }) : [];

  const byRealPath = new Map<string, string>();
  for (const { file, real } of [...named, ...matching, ...matches, ...unknown]) {
    const key = real ?? `${root}/${file}`;
    if (byRealPath.size === limit) break;
    if (!byRealPath.has(key) && !isExcluded(files, file) && (keepBlank || !isBlank(key))) byRealPath.set(key, file);
  }
  return [...byRealPath.values()];
}
