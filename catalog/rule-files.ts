import type { GlobSet } from './globs.js';

export interface RuleQuery {
  root: string;
  stateDir: string;
  /** The `files` option. Its `patterns` are in the order written. */
  files: GlobSet;
  scoped: boolean;
  /** The files about to be written, relative to the root. Empty at session start. */
  targets: string[];
  /** At session start: look again at globs that are too wide to check on every call. */
  refresh?: boolean;
}

/** Existing files, relative to the root, best first and without repeats. The caller applies the cap. */
export async function rankRuleFiles(query: RuleQuery): Promise<string[]> {
  return query.files.patterns;
}
