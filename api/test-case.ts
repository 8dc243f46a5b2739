import type { LineRange, TextEdit } from '../engine/contract/actions.js';

export type CaseFiles = Record<string, string | Uint8Array>;

/** The new content of each file, or `null` for one that is removed. */
export type CaseChange = Record<string, string | Uint8Array | null>;

/** One tool call: give one of these keys. Paths are relative to the project, absolute, or start with `~`. */
export interface Step {
  read?: string | { path: string; range?: LineRange };
  write?: string | { path: string; content?: string; edits?: TextEdit[] };
  delete?: string;
  /** A shell command line. */
  run?: string;
  /** The name of a tool that has no mapping. */
  tool?: string;
}
