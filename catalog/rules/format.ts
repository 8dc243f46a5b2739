/** When a rule applies. With neither `always` nor `globs`, its host loads it only on request. */
export interface Scope {
  always?: boolean;
  globs?: string[];
  /** Why the frontmatter gives no scope. It completes a sentence that starts with the file's name. */
  cause?: string;
}

/** The items of one frontmatter field, by its name in any case. Undefined if the field is not there. */
export type FieldReader = (name: string) => string[] | undefined;

/** How one host keeps its rules. Paths are relative to the folder that the rules are about: the root, or any below it. */
export interface RuleFormat {
  name: string;
  /** Files that apply to that whole folder. */
  files: string[];
  /** Of `files`, the first that holds text replaces the others. */
  firstFileWins?: boolean;
  /** `@path` in the text brings in another file. */
  imports?: boolean;
  /** Folders of rules that give their scope in frontmatter. */
  rules?: {
    folders: string[];
    /** Which paths inside such a folder are rules. */
    names: RegExp;
    scope(field: FieldReader): Scope;
  };
}
