/** A file that an agent can be asked to read. */
export interface RuleFile {
  /** Relative to the project root. */
  file: string;
  bytes: number;
  /** The same for two files that say the same. Absent if the file has nothing of its own to say. */
  content?: string;
  /** The `stamp` that it had when it was read. */
  was: number;
}

export interface RuleGlob {
  /** Text that every matching path holds. Looking for it first spares most globs their regular expression. */
  pieces: string[];
  /** The whole names that every matching path holds, under which an index files the rule. */
  names: string[];
  source: string;
  /** Higher is more specific. */
  weight: number;
}

/** What only people are told about a rule. It is never cached. */
export interface RuleNotes {
  format?: string;
  /** As written. */
  globs?: string[];
  /** What is wrong with the file. Each completes a sentence that starts with its name. */
  faults: string[];
}

export interface Rule extends RuleFile {
  /** The folder that it is about, with a closing slash. Absent for the root. */
  folder?: string;
  /**
   * - `folder`: a file such as AGENTS.md, which is about its whole folder
   * - `always`: its frontmatter says the same
   * - `globs`: it is about the files that `include` matches
   * - `request`: its host loads it only when asked to
   * - `unknown`: its frontmatter can't be read, so it may be about any file in its folder
   * - `none`: it is in no rule format, and only `files` can ask for it
   */
  scope: 'folder' | 'always' | 'globs' | 'request' | 'unknown' | 'none';
  include?: RuleGlob[];
  exclude?: string[];
  /** The files with content that it imports, directly or not. */
  imports?: RuleFile[];
  /** Such as the AGENTS.override.md beside an AGENTS.md. */
  replacedBy?: string;
  notes?: RuleNotes;
}

/** Each folder in a scope outweighs any file name. */
export const FOLDER_WEIGHT = 1000;

export const depthOf = (folder: string = ''): number => folder.split('/').length - 1;

/** How specifically the rule is about `target`, or -1 if it isn't. A rule about the whole project weighs 0. */
export function weightFor(rule: Rule, target: string): number {
  const { folder = '', scope, include, exclude } = rule;
  if (!target.startsWith(folder)) return -1;
  let best = scope === 'folder' || scope === 'always' ? depthOf(folder) * FOLDER_WEIGHT : -1;
  if (!include) return best;
  // A package's globs are relative to it, but some teams write them from the root.
  const matches = (source: string): boolean => {
    const glob = new RegExp(source, 's');
    return glob.test(target.slice(folder.length)) || glob.test(target);
  };
  const whole = best;
  for (const { pieces, source, weight } of include)
    if (weight > best && pieces.every((piece) => target.includes(piece)) && matches(source)) best = weight;
  return best > whole && exclude?.some(matches) ? whole : best;
}
