// What a tool call does, whatever the host or tool. Paths are absolute, with forward slashes.

/** Lines count from 1, both ends included. A negative `from` counts from the end; no `to` means to the end. */
export interface LineRange {
  from: number;
  to?: number;
}

/** A file's text on its way to the agent. Text that is only counted, searched or sent to a file is no read. */
export interface ReadAction {
  kind: 'read';
  path: string;
  via: 'tool' | 'shell';
  range?: LineRange;
  /** The host hides the range, so this may be any part of the file. */
  rangeHidden?: boolean;
  /** The call can succeed without showing these lines (a branch, a byte limit), or it has ended without. */
  uncertain?: boolean;
  /** After a call: the lines that are in what the model was shown. They earn credit even if the call failed. */
  found?: LineRange[];
}

export interface TextEdit {
  /** Empty: `replacement` goes at the end. */
  search: string;
  replacement: string;
  all?: boolean;
}

/** The lines within `range` that hold the text `holding`. Either may be left out. */
export interface LineFilter {
  range?: LineRange;
  holding?: string;
}

/** The whole text, `edits` or `source` says what the file will hold. With none of them, that isn't known. */
export interface WriteAction {
  kind: 'write';
  path: string;
  change: 'write' | 'delete' | 'mkdir';
  /** `path` is a folder, and any file under it may change. */
  recursive?: boolean;
  content?: string;
  /** The whole text was worked out from a patch, which gives only the lines that change. */
  patched?: boolean;
  /** Where the result isn't known: no line changes but those that pass one of these. */
  only?: LineFilter[];
  /** Applied in order to `source`, or else to the file itself. */
  edits?: TextEdit[];
  /** The file that is copied or moved here. */
  source?: string;
  /** Made by a formatter, which rewrites a file without the agent's having seen it. */
  formatter?: boolean;
  /** Set by `replay` and in a finished change: the file did not exist before, whatever is there today. */
  created?: boolean;
  /** Set in a finished change: what the file held before it, which is empty for a new file. Use `previousText`. */
  previous?: string;
}

export interface RunAction {
  kind: 'run';
  /** The usual name, without a folder or version: `pip` for `/tmp/venv/bin/pip3` and `python -m pip`. */
  program: string;
  /** The arguments after global options, with a subcommand in its usual spelling. `null`: known only at run time. */
  args: (string | null)[];
  /** It does nothing but print or write files that the call lists, as `cat a.md` and `echo x > a.md` do. */
  carrier?: boolean;
}

export type UnknownCause =
  | 'script' // a script file, or a task runner such as make
  | 'interpreter' // code given to python, node and the like
  | 'variable' // a command word known only at run time
  | 'subcommand' // possibly an alias
  | 'program' // a program that the tables don't describe
  | 'target' // a write whose path is known only at run time
  | 'value' // a value or folder that the analysis had to assume, which is no write
  | 'syntax'
  | 'limit'
  | 'tool'; // a host or MCP tool with no mapping

/** A command of git that takes ignored files away. */
export interface Sweep {
  /** The subcommand, its options and its pathspecs, as typed. */
  command: string;
  flags: string[];
  specs: string[];
  cwd: string;
  /** The repository's. */
  root: string;
  /** The folders that it clears. */
  under: string[];
  /** What it leaves: absolute paths, and names that count at any depth. */
  spared: string[];
}

export interface UnknownAction {
  kind: 'unknown';
  cause: UnknownCause;
  /** Short and fit for a message: the script's name, the syntax error, the limit. */
  detail: string;
  sweep?: Sweep;
}

export type Action = ReadAction | WriteAction | RunAction | UnknownAction;

/** Added by the engine, which also resolves links and `..` in `path`. */
export interface Place {
  /** The absolute path as the agent spelled it, links not followed. */
  named: string;
  /** Relative to the project root (`.` for the root itself); undefined outside it. */
  file: string | undefined;
  /** Matches the policy's `paths`, isn't ignored by git and is no hub document. */
  guarded: boolean;
}

export type Read = ReadAction & Place;
export type Write = WriteAction & Place;
export type PlacedAction = Read | Write | RunAction | UnknownAction;
