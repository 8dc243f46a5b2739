export type { GlobSet } from '../base/globs.js';
export type * from '../engine/contract/actions.js';
export {
  advise,
  defineGate,
  deny,
  matchesGlobs,
  pass,
  resultingText,
  rewrite,
  satisfied,
} from '../engine/contract/authoring.js';
export type * from '../engine/contract/gate.js';
export type * from '../engine/contract/host.js';
export type * from '../engine/contract/verdict.js';
