export type { GlobSet } from '../base/globs.js';
export type * from '../engine/contract/actions.js';
export type { AddedLine } from '../engine/contract/added-lines.js';
export {
  addedLines,
  advise,
  defineGate,
  deny,
  matchesGlobs,
  objectTo,
  pass,
  previousText,
  resultingText,
  rewrite,
  satisfied,
} from '../engine/contract/authoring.js';
export type * from '../engine/contract/gate.js';
export type * from '../engine/contract/host.js';
export type * from '../engine/contract/verdict.js';
