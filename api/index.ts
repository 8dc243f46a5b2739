export type { GlobSet } from '../catalog/globs.js';
export type * from '../gates/engine/actions.js';
export {
  advise,
  defineGate,
  deny,
  matchesGlobs,
  pass,
  resultingText,
  rewrite,
  satisfied,
} from '../gates/engine/authoring.js';
export type * from '../gates/engine/gate.js';
export type * from '../gates/engine/verdict.js';
