// What a gate's author may import.
export { matchesGlobs } from '../../base/globs.js';
export { defineGate } from './gate.js';
export { resultingText } from './resulting-text.js';
export { advise, deny, pass, rewrite, satisfied } from './verdict.js';
